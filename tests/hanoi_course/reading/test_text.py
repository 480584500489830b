import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_course.reading.found import Form, moves_of
from hanoi_course.reading.text import moves_in_text
from hanoi_kit import Move, read_moves, solve_recursive

# Each is one line of a program's output. {k} counts steps, and {d} is the disk.
NUMBERED = [
    "Move disk {d} from {a} to {b}",
    "Move Disk #{d} from Tower {a} to Tower {b}.",
    "MOVE DISC {d} FROM PEG {a} TO PEG {b}",
    "Moving ring {d} from pole '{a}' onto pole '{b}'",
    "Move disk {d} from source {a} to destination {b}",
    "Move the disk {d} from {a} to {b} using the third one",
    "Move disk {d} to {b} from {a}",
    "Take disk {d} off {a} and put it on {b}",
    "Disk {d} moved from {a} to {b}",
    "disk{d}: {a} ==> {b}",
    "Disk {d} : {a} ----> {b}",
    "{k}) disk {d}, from {a}, to {b}",
    "Step {k}: Move disk {d} from {a} to {b}",
    "Move {k}: disk {d} {a} -> {b}",
    "[{k}] {a} -> {b} (disk {d})",
    "{a} → {b}  disk {d}",
    "12:00:01 [INFO] Hanoi - move disk {d} from {a} to {b}",
    "\x1b[32mMove disk {d} from {a} to {b}\x1b[0m",
    "Move(disk={d}, source='{a}', target='{b}')",
    '{{"disk": {d}, "from": "{a}", "to": "{b}"}},',
    "({d}, '{a}', '{b}')",
    "{d},{a},{b}",
    "{d}\t{a}\t{b}",
    "{k} {d} {a} {b}",
    "| {k} | {d} | {a} | {b} |",
    "{d}: {a}->{b}",
    "{d} from {a} to {b}",
    "将盘子{d}从{a}移到{b}",
    "把{d}号盘从{a}柱移动到{b}柱",
    "第{k}次移动: 把 {d} 号圆盘从 {a} ->移到-> {b}",
    "第{d}个盘从 {a}->{b}",
    "将编号为{d}的盘子从{a}座搬到{b}座。",
    "步骤{k}：移动圆盘 {d} 由 {a} 至 {b}",
    "將圓盤{d}從{a}移動到{b}",
    # These are read by their shape.
    "Mueve el disco {d} desde {a} hasta {b}",
    "Paso {k}: disco {d} de la torre {a} hacia la torre {b}",
    "Je déplace le disque {d} du piquet {a} vers le piquet {b}",
    "Lege Scheibe {d} von Stab {a} auf Stab {b}.",
    "Mova o disco {d} do pino {a} para o pino {b}",
    "Переложить диск {d} со стержня {a} на стержень {b}",
    "Przenieś krążek {d} ze słupka {a} na słupek {b}",
    "{d}番の円盤を {a} から {b} へ",
    "{d}번 원판을 {a}에서 {b}로 옮깁니다",
    "Chuyển đĩa {d} từ cọc {a} sang cọc {b}",
    "Disco {d}: Torre {a} -> Torre {b}",
]
UNNUMBERED = [
    "{a} to {b}",
    "{a}->{b}",
    "{a} => {b};",
    "{a}>{b}",
    "{a} - {b}",
    "{a} {b}",
    "{a},{b}",
    "[{a}, {b}]",
    "{b} <- {a}",
    "- {a} to {b}",
    "move {a} to {b}",
    "move({a}, {b})",
    "Move a disk from {a} to {b}",
    "Move the top disk from the {a} peg to the {b} peg",
    "Move top disk from pole {a} to pole {b}",
    "From: {a}  To: {b}",
    "{k}. {a} -> {b}",
    "{k}: {a} -> {b}",
    "#{k} {a} -> {b}",
    "Move {k} from {a} to {b}",
    "Step {k} - {a} to {b}",
    "The monk carries it from {a} to {b}",
    "从{a}到{b}",
    "{a} 移动到 {b}",
    "第{k}步：{a}－＞{b}",
    "von {a} nach {b}",
    "Verplaats een schijf van {a} naar {b}",
]
PEGS = ["ABC", "xyz", "123", "012", ("left", "middle", "right"), ("red", "green", "blue")]
BANNERS = [
    "Tower of Hanoi",
    "=== Welcome to the Towers of Hanoi ===",
    "Enter the number of disks: 3",
    "Solving for 3 disks from A to C using B",
    "Steps to move 3 disks from A to C:",
    "The sequence of moves involved in the Tower of Hanoi are :",
    "-----",
    "",
    "3",
    "OK",
    "n = 3",
    "Disks: 3 2 1",
    "A: [3, 2, 1]  B: []  C: []",
    "Total moves: 7",
    "Finished in 7 moves",
    "It took 0.02 seconds to run",
    "Press any key to continue . . .",
    "Process finished with exit code 0",
    "C:\\work> java Hanoi 3",
    "$ ./a.out",
    "All disks are now on C",
    "Done! Tower moved to C.",
    "请输入盘子的个数：3",
    "将3个盘子从A移动到C的步骤如下：",
    "一共移动了7次",
]


def written(wording, pegs):
    moves = list(solve_recursive(3, *pegs))
    lines = [wording.format(k=k, d=d, a=a, b=b) for k, (d, a, b) in enumerate(moves, start=1)]
    return lines, moves if "{d}" in wording else [move._replace(disk=None) for move in moves]


@pytest.mark.parametrize("wording", NUMBERED + UNNUMBERED)
def test_every_wording_with_every_kind_of_peg(wording):
    for pegs in PEGS:
        lines, moves = written(wording, pegs)
        assert read_moves("\n".join(lines)) == moves, lines[0]


@pytest.mark.parametrize("banner", BANNERS)
def test_a_text_of_only_a_banner_has_no_moves(banner):
    assert read_moves(banner) == []


@pytest.mark.parametrize("banner", [*BANNERS, "Everything is now on C", "Get the tower to C"])
def test_banners_before_and_after_the_moves_are_skipped(banner):
    for wording in NUMBERED[0], "{a} -> {b}", "{a} {b}":
        for pegs in "ABC", "123":
            lines, moves = written(wording, pegs)
            assert read_moves("\ufeff" + "\r\n".join([banner, *lines, banner])) == moves, lines[0]


@pytest.mark.parametrize("separator", [" ", ", ", "; ", " | ", ", then ", "，"])
@pytest.mark.parametrize("wording", ["{a}->{b}", "{a} to {b}", NUMBERED[0], "({a},{b})", "{a}{b}"])
def test_many_moves_on_one_line(wording, separator):
    for pegs in "ABC", "123":
        if (wording, pegs) != ("{a}{b}", "123") or separator in (" ", ", ", "; "):
            lines, moves = written(wording, pegs)
            assert read_moves(separator.join(lines)) == moves


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("a to b\nA-C\nbc", [(None, "a", "b"), (None, "A", "C"), (None, "b", "c")]),
        ("Move disk two from A to C", [(2, "A", "C")]),
        ("Move the 2nd disk from Tower1 to Tower3", [(2, "Tower1", "Tower3")]),
        ("Move disk 1 from source to target", [(1, "source", "target")]),
        ("把盘子1从左边移到右边", [(1, "左边", "右边")]),
        ("A -> B\nFinal move: A -> C", [(None, "A", "B"), (None, "A", "C")]),
        ("1) A->B 2) A->C", [(None, "A", "B"), (None, "A", "C")]),
        ("Out[3]: [(1, 'A', 'C')]", [(1, "A", "C")]),
        ("P Q\nP R", [(None, "P", "Q"), (None, "P", "R")]),
        ("Move saucer 2 from A to C", [(2, "A", "C")]),
        ("disk;from;to\n1;A;C", [(1, "A", "C")]),
        ("Disk\tFrom\tTo\n1\t1\t3", [(1, "1", "3")]),
        ("Move disk 1 from A to C, Toë", [(1, "A", "C")]),
        ("Moves: AB AC", [(None, "A", "B"), (None, "A", "C")]),
        ("1 2 1\n1 3 2\n2 3 1", [(1, "1", "2"), (2, "1", "3"), (1, "2", "3")]),
        ("disk,from,to\n1,A,C", [(1, "A", "C")]),
        ("Source,Target\n1,2\n1,3", [(None, "1", "2"), (None, "1", "3")]),
        ("[[1, 2], [1, 3], [2, 3]]", [(None, "1", "2"), (None, "1", "3"), (None, "2", "3")]),
        ("[(1, 1, 2), (2, 1, 3), (1, 2, 3)]", [(1, "1", "2"), (2, "1", "3"), (1, "2", "3")]),
        ("{'L': (2,), 'M': (1,), 'R': ()}", [(1, "L", "M")]),
        ("1 --2--> 3", [(2, "1", "3")]),
        ("원반 1을 A에서 C로", [(1, "A", "C")]),
        ("Take disc 2 off left and put it on right", [(2, "left", "right")]),
        ("A -> B\n[3, 2] [1] []", [(None, "A", "B")]),
        ("A -> B\nA -> D", [(None, "A", "B"), (None, "A", "D")]),
        ("Sposta il disco 2 da A a B", [(2, "A", "B")]),
        ("ディスク3をBからCに動かす", [(3, "B", "C")]),
        ("[2, 1] [] []\n[2] [1] []\n[] [1] [2]", [(1, "A", "B"), (2, "A", "C")]),
        ("L: [1]\nM: []\nR: [0]\n\nL: []\nM: [1]\nR: [0]", [(1, "L", "R"), (2, "L", "M")]),
    ],
)
def test_single_texts(text, moves):
    assert read_moves(text) == [Move(*move) for move in moves]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        *[
            ("Move disk 1 from A to B", bad)
            for bad in [
                "Move disk 2 from A to",
                "Move disk 2 from to C",
                "Move disk 2 from A",
                "Move disk 2 to C",
                "Move disk 2",
                "Move disk ? from A to C",
                "Move disk 1.5 from A to C",
                "Move disk 2 from A ot C",
                "Move disk 2 from A to C; Move disk 1 from",
                "Hanoi: move disk 2 from A to",
                "Number 2: A -> C",
                "将?号盘从A移到C",
                "Step 2: A",
                "Cannot move disk 2 from A to C",
                "Don't move A to C",
                "Illegal move: A -> C",
                "不能把圆盘2从A移动到C",
                "把圆盘2从A移动到",
            ]
        ],
        *[("A -> B", bad) for bad in ["A ->", "-> C", "A -> ?", "A -> B -> C", "A to", "A -> 3"]],
        *[("AB", bad) for bad in ["A", "AC, B", "A B C"]],
        *[("1 2", bad) for bad in ["1", "1 2 3 1 2", "1 ->", "1 -> 2 -> 3"]],
        *[("1,A,B", bad) for bad in ["NaN,A,C", "2.0,A,C", "2,A,", "2,A,C,x1y"]],
        *[("1,1,2", bad) for bad in ["2,1,", "2,,3"]],
        ("1 1 1 2", "2 2 3"),
        ("1: 1 -> 2", "2: -> 3"),
        ("move 1 to 2", "move 1 to"),
        ("left -> right", "left ->"),
        ("red -> blue", "red ->"),
    ],
)
def test_a_damaged_move_is_an_error_with_its_line(good, bad):
    with pytest.raises(ValueError, match="Line 3 "):
        read_moves(f"Hanoi\n{good}\n{bad}\n{good}")


@pytest.mark.parametrize(
    "text",
    [
        "to,from\nC,A",
        "Target\tSource\n3\t1",
        "1.0,A,C",
        "1,A\n2,A",
        "disk,from,to\n1,1,\n2,1,",
        "about 1,1,3\n2,1,2",
    ],
)
def test_a_table_that_would_be_misread_is_refused(text):
    with pytest.raises(ValueError, match="Line 1 "):
        read_moves(text)


@pytest.mark.parametrize(
    "text",
    [
        "Lorem ipsum dolor sit amet",
        "1 left\n2 right\n1 left",
        "1\n2\n1\n3",
        "Hanoi\nScheibe 1 von links nach rechts",
        "Peg A is taller than peg C",
        "B bekommt von A\nC bekommt von A\nC bekommt von B",
        "A: [2, 1] B: [] C: []\nA: [] B: [] C: [2, 1]\nA: [2, 1] B: [] C: []",
        "mover de a a c",
        "Hanoi: A vers C",
        "Move from A to C via B",
        "mv 1 izq der",
        "Cannot move disk 2 from A to C",
        "debug A -> B\ndebug A -> C\ndebug B -> C",
        "Stab C bekommt Scheibe 1 von Stab A",
    ],
)
def test_a_text_with_no_moves_and_more_than_banners_is_refused_with_a_form_to_use(text):
    with pytest.raises(ValueError, match="Line . .*'A -> C'"):
        read_moves(text)


@pytest.mark.parametrize("wording", NUMBERED + UNNUMBERED)
def test_each_move_is_found_on_its_own_line_with_the_pegs_given(wording):
    for pegs in PEGS:
        lines, moves = written(wording, pegs)
        text = "\n".join(lines)
        found, unread = moves_in_text(text, pegs)
        assert (moves_of(found), unread) == (moves, []), lines[0]
        assert [text.count("\n", 0, each.at) for each in found] == list(range(7))


@pytest.mark.parametrize(
    "note",
    [
        "DEBUG: want disk 2 from A to C",
        "done with disk 2: A -> C",
        "n=2: A->C via B",
        "Moving 3 disks from A to C",
        "hanoi(2, A, B, C)",
        "  hanoi 2 A B C",
        "so far [('A', 'B'), ('A', 'C')]",
        "Peg A: 3 2",
    ],
)
def test_a_debugging_line_among_the_moves_is_neither_a_move_nor_damaged(note):
    found, unread = moves_in_text(f"A -> B\n{note}\nA -> C", "ABC")
    assert [each.move.target for each in found if each.form is not Form.REMARK] == ["B", "C"]
    assert unread == []


@pytest.mark.parametrize("disk", ["n", "a", "{n}", "None", "1.5"])
def test_a_garbled_disk_is_kept_as_text_for_a_verdict_to_quote(disk):
    (found,), _ = moves_in_text(f"Move disk {disk} from A to C", "ABC")
    assert found.move == (disk, "A", "C") and found.doubtful


@pytest.mark.parametrize("wording", NUMBERED + UNNUMBERED)
def test_a_line_that_has_lost_a_peg_is_refused_wherever_it_stands(wording):
    for k in 0, 3, 6:
        for peg in "{a}", "{b}":
            lines, _ = written(wording, "ABC")
            lines[k] = written(wording.replace(peg, ""), "ABC")[0][k]
            with pytest.raises(ValueError, match=f"Line {k + 1} "):
                read_moves("\n".join(lines))


@pytest.mark.parametrize("text", [None, b"A -> B", ["A -> B"]])
def test_only_text_is_read(text):
    with pytest.raises(TypeError, match="text in quotes"):
        read_moves(text)


def test_a_huge_text_is_refused():
    with pytest.raises(ValueError, match="fewer disks"):
        read_moves("A -> B\n" * 10**6)


PIECES = [
    *"AB13 ,;:()-.\n²٣从到盘号第步",
    "->",
    " to ",
    " from ",
    "disk ",
    "Move ",
    "step",
    "AC",
    "red",
]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_moves_or_a_line_number(text):
    try:
        assert all(isinstance(move.source, str) for move in read_moves(text))
    except ValueError as error:
        assert str(error).startswith("Line ")
