"""Splits a line into the words that moves are written in, English and Chinese."""

import re
import unicodedata
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple


class Kind(IntEnum):
    NAME = auto()  # a peg, or a word that we don't know
    NUMBER = auto()
    DISK = auto()  # disk 3
    FROM = auto()
    TO = auto()  # also an arrow
    BACK = auto()  # <-
    VERB = auto()  # move
    NOTE = auto()  # debug, 3 disks: the line is not a move
    BANNER = auto()  # Hanoi, total: the line is not a move unless it names a disk
    VIA = auto()  # using B
    DENIAL = auto()  # cannot: the line is neither a move nor safe to skip
    FILLER = auto()  # the, peg, step 3


class Word(NamedTuple):
    kind: Kind
    text: str
    gap: str  # the spaces and punctuation before it
    end: int  # its place in the line


COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
NUMBERS = {
    word: number
    for words in (COUNTS, ORDINALS, "一二三四五六七八九十")
    for number, word in enumerate(words, start=1)
}

LETTER = "[a-zÀ-ɏͰ-ӿḀ-ỿ]"  # of the scripts that put spaces between words
END = rf"(?!{LETTER}|[\d_])"
NUMBER = rf"(?:-?\d{{1,9}}(?!\.?\d)|(?:{'|'.join(NUMBERS)})(?!{LETTER}))"
DISK = rf"(?:(?:dis[kch]|ring|plate|piece)(?!{LETTER})|[圆圓金]?[盘盤碟][子片]?|[圆圓][环環]|金片)"
PEG = "(?:peg|rod|tower|pole|post|pillar|stack|column|needle|stick|pin|spindle|position)"
ARROW = r"(?:[-=~—–─]{0,30}>+|[-=—─]{0,30}[→⟶⇒⟹⇨➔➜➝➞➡⮕↦▶►»👉])"
KEY = rf"[_ ]?{PEG}?['\"]?\s*[=:]"  # what ends a field's name, as in source='A' or "to_rod": "C"


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())}){END}"


# The first pattern that fits wins.
KEYWORDS = [
    # Colour codes, dates, times and Jupyter's prompts.
    (Kind.FILLER, r"\x1b\[[\d;]*m|\d{4}-\d\d-\d\d|\d\d?:\d\d:\d\d(?:[.,]\d+)?|^out\[\d+\]:"),
    # The disks on a peg: "A: [3, 2]" or "Peg A: 3 2".
    (Kind.FILLER, rf"[a-z]\w*['\"]?\s*(?:[:=]|{ARROW})\s*\[[\d,\s]*\]"),
    (Kind.FILLER, rf"^\W*(?:{PEG} \w+|[a-z])\s*[:|][\d\s,]*$"),
    (Kind.NOTE, rf"\d{{1,9}}\s*(?:dis[kc]|ring|plate)(?:s|\(s\)){END}"),
    (Kind.NOTE, rf"(?<![第\d])(?!1\D)\d{{1,9}}\s*[个個]\s*{DISK}"),
    (Kind.VERB, rf"(?:a|one)\s+{DISK}(?!\s*\d)|[1一]\s*[个個]\s*{DISK}"),
    (Kind.DISK, rf"(?:第|[编編][号號][为為]?)\s*{NUMBER}\s*[个個号號]?\s*的?\s*{DISK}"),
    (Kind.DISK, rf"{NUMBER}\s*[号號]\s*(?:{DISK}|(?=[从從由]))"),
    (Kind.DISK, rf"(?:\d{{1,9}}(?:st|nd|rd|th)|{'|'.join(ORDINALS)})\s+{DISK}"),
    (Kind.VERB, rf"{DISK}(?=\s*[:(]\s*\d+\s*{ARROW}\s*\d+\W*$)"),  # disk: 1 -> 3
    (Kind.DISK, rf"{DISK}[\s_]*(?:number|no\.?|of size|size|id)?[\s_'\"#:=\[(<]*{NUMBER}"),
    (Kind.DISK, rf"(?<=-)\d{{1,9}}(?=-{ARROW})"),  # A --1--> C
    # A garbled number, as in "disk n from A" or "?号盘".
    (Kind.DISK, rf"{DISK}\s+(?:[a-z]|none|\S*[\d?{{]\S*)(?=\s+from{END})|[a-z?]\s*[号號]{DISK}"),
    (Kind.DENIAL, _any_of(r"not cannot [a-z]+n['’]t never unable illegal\w*")),
    (Kind.DENIAL, _any_of(r"invalid error fail\w* wrong impossible forbidden undo\w* skip\w* if")),
    (Kind.DENIAL, "不|[无無非]法|[错錯]"),
    # The number of a step: "Step 3", "Move 3 of 7", "第3步", "3." or "#3".
    (Kind.FILLER, r"(?:step|turn|步[骤驟])[\s#:='\"]*\d+(?:\s*(?:/|of)\s*\d+)?"),
    (Kind.FILLER, rf"move[\s#]*\d+(?:\s*(?:/|of)\s*\d+)?(?!\d|\s*(?:to{END}|{ARROW}?\s*\d\W*$))"),
    (Kind.FILLER, r"第\s*[\d一二三四五六七八九十百]+\s*[步次]"),
    (Kind.FILLER, r"^\W*?\d+\s*(?:[.)\]、](?!\d)|/\d+)|#\d+"),
    (Kind.FILLER, rf"\d+[.)](?=\s*[a-z]\s*(?:to{END}|{ARROW}))"),
    (Kind.FROM, rf"(?:from|source|src|start|origin){KEY}|{_any_of('from off')}|[从從由自]"),
    (Kind.TO, rf"(?:to|target|destination|dest|dst|end|goal){KEY}|{_any_of('to onto into on')}"),
    (Kind.TO, rf"{ARROW}|[移搬挪放]?[动動]?[到至向往]|放在"),
    (Kind.BACK, r"<[-=]+|[←⟵⇐]"),
    (Kind.VERB, _any_of(r"move[ds]? moving transfer\w* shift\w* take put place pick drop")),
    (Kind.VERB, rf"{DISK}|移[动動]?|搬|[把将將]"),
    (Kind.NOTE, _any_of(r"debug call\w* enter\w* return\w* recurs\w* solv\w* dis[kc]s done")),
    (Kind.NOTE, _any_of(r"nothing want need so\sfar") + r"|n(?=\s*=)|hanoi(?=\s*\()|[调調]用|^\$ "),
    (Kind.BANNER, _any_of("hanoi solution total welcome press number count steps finished")),
    (Kind.VIA, rf"(?:using|via)\s+(?:the\s+|{PEG}\s+)*\w+|借助\s*[a-z\d]?"),
    (Kind.BANNER, r"[汉漢][诺諾]塔|河[内內]塔|[次步][数數]|[总總一]?共|[请請]|[欢歡]迎"),
    (Kind.FILLER, _any_of(f"{PEG} the top smallest largest of and then now next it is")),
    (
        Kind.FILLER,
        r"[号號]?(?:柱子?|塔座?|底?座|[杆桿]子?|[针針]|位置)|最?上面|然[后後]|[号號上的了再]",
    ),
]
_KEYWORD = "|".join(pattern for _, pattern in KEYWORDS)
PATTERNS = [
    *KEYWORDS,
    (Kind.NAME, rf"{LETTER}(?:{LETTER}|[\d_])*|\d+\.\d+|\d{{10,}}"),
    (Kind.NUMBER, r"\d+"),
    (Kind.NAME, rf"(?:(?!{LETTER}|{_KEYWORD})[^\W\d_])+"),  # Chinese has no spaces
]
_WORD = re.compile("|".join(f"({pattern})" for _, pattern in PATTERNS), re.IGNORECASE)


@lru_cache(maxsize=2048)
def words_of(line: str) -> tuple[Word, ...]:
    """The words that matter. A disk's text is its number.

    >>> [word.text for word in words_of("Step 3: move disk two from rod A to rod B.")]
    ['move', '2', 'from', 'A', 'to', 'B']
    """
    line = unicodedata.normalize("NFKC", line)  # full-width letters and digits become plain
    words, gap, end = [], "", 0
    for found in _WORD.finditer(line):
        kind, text = PATTERNS[(found.lastindex or 0) - 1][0], found[0]
        gap, end = gap + line[end : found.start()], found.end()
        if kind is Kind.DISK:
            text = _disk_in(text)
        if kind is not Kind.FILLER:
            words.append(Word(kind, text, gap, end))
            gap = ""
    return tuple(words)


def _disk_in(text: str) -> str:
    """The number in "disk 3", "3rd disk", "disk three" or "3号盘", or what stands in its place."""
    number = re.search(rf"(?<!{LETTER}|\.){NUMBER}", re.sub(DISK, " ", text.lower()))
    return str(NUMBERS.get(number[0], number[0])) if number else text.split()[-1]


def texts_of(words: tuple[Word, ...], *kinds: Kind) -> list[str]:
    return [word.text for word in words if word.kind in kinds]
