"""CSV files, as spreadsheets save them and as spreadsheets can safely open them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

MAX_TABLE = 50 * 2**20  # bytes
MAX_CELL = 30_000  # characters; Excel holds 32,767
UNICODE = ["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be"]
# Not the Greek and Baltic ones, for which chardet takes many a short list of Western names.
CODE_PAGES = ["cp1250", "cp1251", "cp1252", "cp1254", "cp1255", "cp1256", "cp874", "mac-roman"]
CODE_PAGES += ["cp932", "cp949", "cp950", "gb18030"]
# Matches, with no width, where text starts that a spreadsheet would run as a formula.
FORMULA = r'(?=[\s"]{0,200}[=+\-@＝＋－＠])'

Row = list[str]


@dataclass(frozen=True)
class Table:
    rows: list[Row]  # with cells stripped
    guess: str = ""  # a note for the user, if the encoding had to be guessed
    encoding: str = "utf-8"

    def holds(self, cell: str, text: str) -> bool:
        """Whether a cell is just this text, as saving in some code page would leave it.

        >>> Table([]).holds("?? ok", "да ok"), Table([], "Guessed.", "cp1252").holds("äà", "да")
        (True, True)
        """
        if cell == text or text.isascii() or not (self.guess or cell.isascii()):
            return cell == text
        saved = cell.encode(self.encoding if self.guess else "ascii", "replace")
        return any(saved == text.encode(page, "replace") for page in CODE_PAGES)


def read_table(path: Path) -> Table:
    if path.stat().st_size > MAX_TABLE:
        raise ValueError(f"{path} is over the limit of {MAX_TABLE >> 20} MB for a CSV file.")
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError(f"{path} is a workbook. Save it as CSV UTF-8.")
    encoding = _encoding(data)
    csv.field_size_limit(MAX_TABLE)  # Moodle puts a student's whole online text in one cell
    try:
        text = data.decode(encoding).replace("\0", "").removeprefix("\ufeff")
        delimiter = max("\t;,", key=lambda each: _regularity(list(_reader(text, each, False))))
    except (csv.Error, UnicodeError) as error:
        raise ValueError(f"{path} can't be read ({error}). Save it as CSV UTF-8.") from None
    rows: list[Row] = []
    try:
        rows.extend(_reader(text, delimiter, strict=True))
    except csv.Error:  # reading on would take the rows below for part of one cell
        raise ValueError(
            f"{path}, row {len(rows) + 1}: a quotation mark is out of place. Mend it or remove it."
        ) from None
    guess = (
        f"{path} is not UTF-8, and was read as {encoding}, which is a guess. If any letters look "
        'wrong, open it in your spreadsheet and use Save As with the type "CSV UTF-8".'
    )
    # Some exports write ="0042", so that Excel keeps the zeros.
    rows = [[re.sub(r'^="(.*)"$', r"\1", cell.strip()) for cell in row] for row in rows]
    return Table(rows, "" if encoding in UNICODE else guess, encoding)


def _encoding(data: bytes) -> str:
    import chardet  # slow to import, and a first run with no roster reads no table

    found = chardet.detect(data, max_bytes=MAX_TABLE, include_encodings=[*UNICODE, *CODE_PAGES])
    return (found["encoding"] or "utf-8").lower()


def _reader(text: str, delimiter: str, strict: bool) -> Iterator[Row]:
    lines = io.StringIO(text, newline=None)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _regularity(rows: list[Row]) -> tuple[bool, int]:
    """The right delimiter splits the most rows alike, the heading among them."""
    widths = [len(row) for row in rows if any(row)]
    alike = max((widths.count(width) for width in set(widths) if width > 1), default=0)
    return alike == len(widths), alike


def squared(rows: list[Row]) -> list[Row]:
    """The rows, each padded or cut to end at the last column that holds anything.

    >>> squared([["a"], ["", "b", ""]])
    [['a', ''], ['', 'b']]
    """
    width = max((i + 1 for row in rows for i, cell in enumerate(row) if cell), default=0)
    return [(row + [""] * width)[:width] for row in rows]


def table(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """The rows as CSV. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_MINIMAL).writerows([map(_cell, row) for row in rows])
    return text.getvalue().encode("utf-8-sig", "replace")


def _cell(value: str | float | None) -> str:
    if not isinstance(value, str):
        return "" if value is None else number(value)
    return as_text(value)


def as_text(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits it at semicolons.

    >>> as_text("=1+1"), as_text("a;@b"), as_text("n - 1")
    ("'=1+1", "a;'@b", 'n - 1')
    """
    text = re.sub(r"[\0-\x08\x0b-\x1f]", "", text.replace("\t", " "))[:MAX_CELL]
    return re.sub(rf"(^|[;\n]){FORMULA}", r"\1'", text.strip())


def as_typed(cell: str) -> str:
    """A cell without the apostrophes that `as_text` adds.

    >>> as_typed("'- one;'- two"), as_typed("'tis so")
    ('- one;- two', "'tis so")
    """
    return re.sub(rf"(^|[;\n])'{FORMULA}", r"\1", cell)


def number(value: float) -> str:
    """A mark, to two places at most.

    >>> number(2 / 3), number(10.0)
    ('0.67', '10')
    """
    return f"{value:.2f}".rstrip("0").rstrip(".")


def read_number(cell: str) -> float | None:
    """The number in a cell, with either decimal sign.

    >>> read_number("-1,5"), read_number("2."), read_number("nan")
    (-1.5, 2.0, None)
    """
    found = re.fullmatch(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(E[-+]\d\d)?", cell)
    return float(cell.replace(",", ".")) if found else None
