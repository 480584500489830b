import nbformat
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient
from PIL import Image

from hanoi_kit import (
    plot_depth,
    plot_frames,
    plot_growth,
    plot_pegs,
    plot_states,
    plot_tree,
    plot_triangle,
    replay,
    save_gif,
    solve_tree,
    state_at,
)
from hanoi_kit.plots.state_map import edges, position
from tests.hanoi_kit.plots.looks import lettering_faults

SINGLE_PANELS = [
    (plot_pegs, state_at(4, 5)),
    (plot_depth, 3),
    (plot_tree, 3),
    (plot_triangle, 3),
    (plot_states, 2),
    (plot_growth, {"moves": {1: 1, 64: 2**64}}),
]


def texts(figure):
    return [text.get_text() for ax in figure.axes for text in ax.texts]


@pytest.mark.parametrize(
    ("plot", "sizes"),
    [
        (lambda n: plot_pegs(state_at(n, 0)), [*range(13), 64, 100]),
        (plot_frames, [0, 1, 2, 3, 4, 5, 7, 10]),
        (plot_depth, [0, 1, 5, 10]),
        (plot_tree, range(7)),
        (plot_triangle, range(11)),
        (lambda n: plot_states(n, path=solve_tree(n)), range(7)),
    ],
)
def test_no_lettering_overlaps_or_is_cut_off(plot, sizes):
    for n in sizes:
        assert lettering_faults(plot(n)) == [], n


def test_the_lettering_check_can_fail():
    figure = plot_pegs(state_at(1, 0))
    figure.axes[0].text(0, 0.05, "over the disk", ha="center")
    assert lettering_faults(figure)


@pytest.mark.parametrize(("plot", "argument"), SINGLE_PANELS)
def test_a_single_panel_draws_on_the_callers_axes(plot, argument):
    figure = Figure()
    left, right = figure.subplots(1, 2)
    assert plot(argument, ax=right) is figure
    assert right.has_data() and not left.has_data()


def test_disks_stand_on_their_pegs_in_order():
    ax = plot_pegs({"A": (4, 1), "B": (), "C": (3,), "D": (2,)}).axes[0]
    slabs = {slab.get_gid(): slab for slab in ax.patches}
    centres = {gid: round(s.get_x() + s.get_width() / 2, 6) for gid, s in slabs.items()}
    assert centres == {"disk-4": 0, "disk-1": 0, "disk-3": 2, "disk-2": 3}
    assert slabs["disk-1"].get_y() > slabs["disk-4"].get_y()
    assert sorted(slabs, key=lambda gid: slabs[gid].get_width()) == sorted(slabs)


def test_each_frame_marks_the_disk_that_moved():
    marks = [p.get_gid() for ax in plot_frames(3).axes for p in ax.patches if not p.get_fill()]
    assert marks == [f"mark-{move.disk}" for move in solve_tree(3)]


@pytest.mark.parametrize("n", [5, 8])
def test_a_long_strip_accounts_for_every_move(n):
    words = texts(plot_frames(n))
    (gap,) = (text for text in words if "more moves" in text)
    assert int(gap.split()[1]) + sum(". Disk" in text for text in words) == 2**n - 1


def test_the_tree_is_numbered_from_left_to_right():
    numbers = [t for t in plot_tree(4).axes[0].texts if t.get_text().isdigit()]
    numbers.sort(key=lambda text: text.get_position()[0])
    assert [int(text.get_text()) for text in numbers] == list(range(1, 16))


@pytest.mark.parametrize(("n", "right"), [(3, "C"), (4, "B")])
def test_the_triangle_turns_with_the_parity(n, right):
    names = [t for t in plot_triangle(n).axes[0].texts if t.get_text() in ("A", "B", "C")]
    assert max(names, key=lambda text: text.get_position()[0]).get_text() == right


def test_every_move_is_one_short_line_on_the_map():
    lengths = [abs(position(a) - position(b)) for a, b in edges(4)]
    assert lengths == pytest.approx([1 / 15] * (3 * (3**4 - 1) // 2), rel=1e-3)


def test_a_path_is_moves_or_states():
    moves = solve_tree(2)
    assert plot_states(2, path=moves).png() == plot_states(2, path=replay(2, moves)).png()
    assert plot_states(2, path=moves).png() != plot_states(2).png()


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("most", [10**3, 10**6, 10**8, 2**64])
def test_an_axis_writes_all_its_numbers_one_way(most, log):
    picture = plot_growth({"moves": {1: 1, 2: most}}, log=log)
    labels = [label.get_text() for label in picture.axes[0].get_yticklabels()]
    assert not (any("^" in label for label in labels) and any("," in label for label in labels))
    assert f"{most:,}" in picture.alt


def test_names_stay_text():
    name = r"$\x$<b>"
    for picture in plot_pegs({name: (1,)}, title=name), plot_growth({name: {1: 1}}, title=name):
        assert "<b>" not in picture.html() + picture.svg()


@pytest.mark.parametrize(
    ("attempt", "advice"),
    [
        (lambda: plot_pegs(3), "A state is a dict"),
        (lambda: plot_pegs({"A": 3}), "A state is a dict"),
        (lambda: plot_pegs({"A": (1,), "B": (1,)}), "one place only"),
        (lambda: plot_pegs(state_at(500, 0)), "too thin"),
        (lambda: plot_tree(7), "explore"),
        (lambda: plot_frames(64), "state_at"),
        (lambda: plot_depth(30), "from 0 to 10"),
        (lambda: plot_states(2, path=[state_at(2, 0), state_at(2, 2)]), "Step 1"),
        (lambda: plot_states(2, path=[state_at(3, 0)]), "disks 1 to 2"),
        (lambda: plot_states(2, path=state_at(2, 0)), "list of states"),
        (lambda: plot_growth([1, 3, 7]), "dict of numbers"),
        (lambda: plot_tree(3, ax="left"), "Axes"),
    ],
)
def test_bad_input_names_the_way_out(attempt, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        attempt()


def test_a_gif_has_a_frame_for_each_state_and_spares_other_files(tmp_path):
    file = save_gif(2, tmp_path / "my slide.gif")
    with Image.open(file) as gif:
        assert gif.n_frames == 4
    saved = save_gif(2, file).read_bytes()  # running the cell again is fine
    with pytest.raises(FileExistsError, match="another name"):
        save_gif(1, file)
    assert file.read_bytes() == saved
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.slow
def test_a_picture_shows_once_with_alt_text_wherever_it_is_made():
    cells = {
        "from hanoi_kit import plot_tree\nplot_tree(1)": [1],
        "for n in 1, 2:\n    plot_tree(n)\nplot_tree(3)": [1, 2, 3],
        "figure = plot_tree(2)": [2],
        "display(plot_tree(2))": [2],
        "import matplotlib.pyplot as plt\n_, ax = plt.subplots()\nplot_tree(2, ax=ax)": [2],
        "plot_tree(3)": [3],
    }
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=120).execute()
    for cell, sizes in zip(notebook.cells, cells.values(), strict=True):
        for output, n in zip(cell.outputs, sizes, strict=True):
            assert f'alt="The call tree for {n} disk' in output.data["text/html"]
            assert output.data["image/png"]
