"""The pictures get on with the rest of matplotlib: its fonts, styles, settings and back ends."""

import pydoc
import subprocess
import sys
from io import BytesIO

import matplotlib
import matplotlib.style
import nbformat
import numpy as np
import pytest
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text
from nbclient import NotebookClient
from PIL import Image

import hanoi_kit as kit

SINGLE_PANELS = {
    "pegs": lambda **ax: kit.plot_pegs(kit.state_at(3, 2), title="50% & more_or_less", **ax),
    "depth": lambda **ax: kit.plot_depth(2, **ax),
    "tree": lambda **ax: kit.plot_tree(2, **ax),
    "triangle": lambda **ax: kit.plot_triangle(2, **ax),
    "states": lambda **ax: kit.plot_states(1, path=["AB"], **ax),
    "growth": lambda **ax: kit.plot_growth({"a_b": {1: 1, 2: 2**64}}, log=True, title="T", **ax),
}
PICTURES = SINGLE_PANELS | {
    "frames": lambda: kit.plot_frames(1),
    "pieces": lambda: kit.plot_pieces(lambda word: word, "a_b"),
    "drawing": lambda: kit.explore_drawing(lambda *_: [], 0, 8, target="ruler")._widget._still(),
    "search": lambda: kit.explore_search(lambda *_: None, 2, [])._widget._still(),
}
HAS_CJK = any("cjk" in file.lower() for file in font_manager.findSystemFonts())


def saved(figure):
    file = BytesIO()
    figure.savefig(file, format="tiff", dpi=40)
    return np.array(Image.open(file).convert("RGB"))


@pytest.mark.skipif(not HAS_CJK, reason="no CJK font is installed")
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "plot",
    [
        lambda name: kit.plot_pegs({name: (2, 1), "B": ()}),
        lambda name: kit.plot_growth({name: {1: 1}}),
        lambda name: kit.plot_growth({"a": {1: 1}}, xlabel=name),
    ],
)
def test_names_in_other_scripts_are_drawn_with_an_installed_font(plot, caplog):
    assert plot("甲").png() != plot("乙").png()  # two boxes would be the same
    assert caplog.messages == []


def test_with_no_such_font_one_line_says_what_to_install():
    program = (
        "from matplotlib import font_manager\n"
        "font_manager.findSystemFonts = list\n"
        "from hanoi_kit import plot_pegs\n"
        "for _ in 1, 2: plot_pegs({'\\u7532': (1,), '\\u4e59': ()}).png()"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 0 and "fonts-noto-cjk" in line


@pytest.mark.parametrize("name", PICTURES)
def test_latex_and_a_dark_style_change_nothing(name):
    usual = saved(PICTURES[name]())
    theirs = {"text.usetex": True, "savefig.facecolor": "black"}
    with matplotlib.style.context(["dark_background", theirs]):
        before = dict(matplotlib.rcParams)
        assert np.array_equal(saved(PICTURES[name]()), usual)
        assert dict(matplotlib.rcParams) == before


@pytest.mark.parametrize("name", SINGLE_PANELS)
def test_text_stands_out_on_the_users_dark_figure(name):
    with matplotlib.style.context("dark_background"):
        figure = Figure()
        canvas = FigureCanvasAgg(figure)
        SINGLE_PANELS[name](ax=figure.subplots())
        canvas.draw()
        texts = [t for t in figure.findobj(Text) if t.get_visible() and t.get_text()]
        places = [(text, text.get_window_extent()) for text in texts]
        inks = [np.mean(to_rgb(text.get_color())) for text in texts]
        for text in texts:
            text.set_color("none")
        canvas.draw()
    behind = np.asarray(canvas.buffer_rgba())[::-1, :, :3].mean(axis=2) / 255
    assert len(places) > 2
    for ink, (text, box) in zip(inks, places, strict=True):
        if figure.bbox.contains(x := (box.x0 + box.x1) / 2, y := (box.y0 + box.y1) / 2):
            assert abs(behind[int(y), int(x)] - ink) > 0.3, text


def test_outside_a_notebook_show_and_help_say_how_to_keep_a_picture(caplog):
    picture = kit.plot_tree(1)
    picture.show()
    (line,) = caplog.messages
    assert ".savefig(" in line and "plt.savefig" in picture.__doc__
    for name in kit.__all__:
        if name.startswith("plot_"):
            assert ".savefig(" in pydoc.render_doc(getattr(kit, name)), name


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["inline", "widget"])
def test_a_picture_shows_once_with_either_back_end(backend):
    cells = {
        f"%matplotlib {backend}\nimport matplotlib.pyplot as plt\nfrom hanoi_kit import *": 0,
        "plot_tree(1)": 1,
        "plot_tree(1).show()": 1,
        "picture = plot_frames(1)": 1,
        "plot_tree(1, ax=plt.subplots()[1])": 1,
        "plt.subplots()[1].plot([1, 2]);": 1,  # and the user's own figures still show
    }
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=120).execute()
    shown = [[list(output.data) for output in cell.outputs] for cell in notebook.cells]
    assert list(map(len, shown)) == list(cells.values())
    assert all("image/png" in kinds for outputs in shown for kinds in outputs)


@pytest.mark.parametrize("plot", [kit.plot_tree, kit.plot_states])
def test_a_caption_stays_on_the_paper_of_a_narrow_panel(plot):
    figure = Figure(figsize=(7, 4))
    FigureCanvasAgg(figure)
    ax = figure.subplots(1, 2)[0]
    plot(2, ax=ax)
    (caption,) = (text for text in ax.texts if text.get_text().startswith("Each"))
    box = caption.get_window_extent()
    assert ax.bbox.x0 <= box.x0 < box.x1 <= ax.bbox.x1
