"""The words that moves are written in, English and Chinese. Each gets a letter for its part.

>>> "".join(word.part for word in words_of("Step 3: move disk 1 from rod A to rod B."))
's:vdf-lt-l'
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

# Names that come in threes, in the order source, spare, target.
THREES = """
a b c, 1 2 3, 0 1 2, x y z, l m r, l c r, left middle right, left mid right, left center right,
left centre right, one two three, first second third, i ii iii, source spare target,
source auxiliary destination, src aux dst, src tmp dest, start middle end, start helper goal,
origin temp finish, 左 中 右, 甲 乙 丙
"""
FAMILIES = [tuple(names.split()) for names in THREES.split(",")]
PEG_NAMES = {name for family in FAMILIES for name in family}
ORDINALS = [
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
]
COUNTING = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBERS = {
    word: number
    for words in (COUNTING, ORDINALS, "一二三四五六七八九十")
    for number, word in enumerate(words, start=1)
}

LETTERS = "a-zÀ-ɏͰ-ӿḀ-ỿ"  # of the scripts that put spaces between words
END = f"(?![{LETTERS}0-9])"
LETTER_END = f"(?![{LETTERS}])"
NUMBER = rf"(?:-?\d{{1,9}}(?!\.?\d)|(?:{'|'.join(NUMBERS)}){LETTER_END})"
DISK = rf"(?:(?:dis[kch]|ring|plate|piece){LETTER_END}|[圆圓金]?[盘盤碟][子片]?|[圆圓][环環]|金片)"
PEG = (
    rf"(?:(?:peg|rod|tower|pole|post|pillar|stack|column|needle|stick|pin|spindle|position){END}"
    r"|[号號]?(?:柱子?|塔座?|底?座|[杆桿]子?|[针針]|位置)|[号號])"
)
ARROW = r"(?:[-=~—–─]{0,30}>+|[-=—─]{0,30}[→⟶⇒⟹⇨➔➜➝➞➡⮕↦▶►»👉])"
FROM_ROLE = r"(?:source|src|start|origin)"
TO_ROLE = r"(?:target|destination|dest|dst|end|goal)"
SPARE_ROLE = r"(?:spare|aux|auxiliary|helper|temp|tmp|intermediate)"
KEY = rf"[_ ]?{PEG}?['\"]?\s*[=:]"  # as in source='A', or "to_rod": "C"

# The first pattern that fits wins. Each key starts with the letter of a part:
#   d a disk's number   s a step's number   n another number   l a peg-like name   w another word
#   f from   t to   r a backward arrow   v a word of moving   b a word of a banner
#   x a garbled disk number   - a word that adds nothing   , ; : punctuation
PARTS = {
    "b0": rf"\d{{1,9}}\s*(?:dis[kc]|ring|plate)(?:s|\(s\)|es){LETTER_END}"
    rf"|(?<![第\d])(?!1\D)\d{{1,9}}\s*[个個]\s*{DISK}",
    "d0": rf"(?:第|[编編][号號][为為]?)\s*{NUMBER}\s*[个個号號]?\s*的?\s*{DISK}"
    rf"|{NUMBER}\s*[号號]\s*(?:{DISK}|(?=[从從由]))|{DISK}\s*{NUMBER}\s*[号號]",
    "d1": rf"(?:\d{{1,9}}(?:st|nd|rd|th)|{'|'.join(ORDINALS)})\s+{DISK}",
    "v0": rf"(?:a|one)\s+{DISK}(?!\s*\d)|[1一]\s*[个個]\s*{DISK}"
    rf"|{DISK}(?=\s*[:(]\s*\d+\s*{ARROW}\s*\d+\W*$)",
    "d2": rf"{DISK}(?:[\s_]*(?:number|num|no\.?|of size|size|id))?[\s_'\"#:=\[(<]*{NUMBER}"
    rf"|(?-i:[Dd])\d{{1,2}}(?=\s*:|\s+from)",
    "x0": rf"{DISK}\s+(?:[a-z]|none|null|undefined|[^\s:,]*[\d?{{][^\s:,]*)(?=\s+from{END})"
    rf"|[a-z?]\s*[号號]\s*{DISK}",
    "-0": r"\d{4}-\d\d-\d\d|\d\d?:\d\d:\d\d(?:[.,]\d+)?|^(?:in |out)\[\d+\]:",
    "s0": r"(?:step|turn|步[骤驟])[\s#:=]*(?:no\.?\s*)?\d+(?:\s*(?:/|of)\s*\d+)?"
    rf"|move[\s#]*(?:no\.?\s*|number\s*)?\d+(?:\s*(?:/|of)\s*\d+)?(?!\d|\s*(?:to|{ARROW})\s*\d)"
    rf"|第\s*(?:\d+|[一二三四五六七八九十百]+)\s*[步次]|^\W*?\d+\s*(?:[.)\]、](?!\d)|/\d+)|#\d+",
    "b1": rf"[a-z]\w*['\"]?\s*(?:[:=]|{ARROW})\s*\[[\d,\s]*\]|^\W*{PEG}\s*\d\s*:"  # a peg's disks
    rf"|towers?(?=\s+(?:of|from){END})|^\$ ",
    "f0": rf"(?:from|{FROM_ROLE}){KEY}",
    "t0": rf"(?:to|{TO_ROLE}){KEY}",
    "-1": rf"(?:{FROM_ROLE}|{TO_ROLE}|{SPARE_ROLE})"
    rf"(?=\s+(?:{PEG}\s+)?['\"]?[a-z0-9]{END}(?!\s*[:.]\s*\w))"
    r"|(?:起始|目[标標]|[辅輔]助|源)柱子?(?=\s*[a-z0-9])",
    "-3": rf"(?:(?<=from ){FROM_ROLE}(?= (?!{PEG})\w+ to )"
    rf"|(?<=to ){TO_ROLE}(?= (?!{PEG})\w+\W*$))",
    "f1": rf"(?:from|off|out of|on(?=\s+(?:{PEG}\s+)?\w+\s+(?:on)?to{END})){END}|[从從由自]",
    "t1": rf"(?:to|onto|into|on){END}|{ARROW}|[移搬挪放]?[动動]?[到至向往]|放在",
    "r0": r"<[-=]+|[←⟵⇐]",
    "v1": rf"(?:mov(?:e|ed|es|ing)|transfer\w*|shift\w*|take|put|place|pick|drop){END}|{DISK}"
    r"|移[动動]?|搬|[把将將]",
    "b2": r"(?:hanoi|solv\w*|solution|total|welcome|press|enter\w*|call\w*|debug|using|via"
    r"|number|count|dis[kc]s|steps|return\w*|recurs\w*|done|nothing|seconds|n(?=\s*=))"
    rf"{END}|[汉漢][诺諾]塔|河[内內]塔|借助|次[数數]|步[数數]|[总總一]共|共|[请請]|[欢歡]迎|[调調]用",
    "-2": r"(?:the|top|topmost|upper|smallest|largest|small|big|of|and|then|now|next|finally|it"
    rf"|is|was|goes|up|over|back){END}|{PEG}|最?上面|最上方|[顶頂][部端层]|然[后後]|最[后後]|[上的了再先取出]",
    "w0": r"\d{10,}|\d+\.\d+",
    "n0": r"(?:(?<![\w>-])-)?\d+",
    "w1": f"[{LETTERS}][{LETTERS}0-9_]*",
    "c0": r"[^\W\d_]",  # Chinese has no spaces, so neighbouring characters are joined later
    ",0": r"[,、|]",
    ";0": r"[;()\[\]{}。]",
    ":0": r":",
}
_PATTERN = re.compile("|".join(f"({pattern})" for pattern in PARTS.values()), re.IGNORECASE)
_PART_OF_GROUP = ["", *(key[0] for key in PARTS)]
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\ufeff\u200b-\u200f\u2060\ufe0f]")  # colours, and no width


class Word(NamedTuple):
    part: str
    text: str
    end: int  # its place in the line


def words_of(line: str) -> list[Word]:
    words: list[Word] = []
    for found in _PATTERN.finditer(unicodedata.normalize("NFKC", _UNSEEN.sub("", line))):
        part, text = _PART_OF_GROUP[found.lastindex or 0], found[0]
        if part == "c":
            part = "w"
            if words and words[-1].end == found.start() and _is_chinese_name(words[-1]):
                text = words.pop().text + text
        if part == "w" and (
            text.lower() in PEG_NAMES or re.fullmatch(r"[A-Za-z]|\D+\d|\w+_[A-Ca-c]", text)
        ):
            part = "l"
        words.append(Word(part, text, found.end()))
    return words


def _is_chinese_name(word: Word) -> bool:
    return word.part in "wl" and not word.text.isascii()


def disk_in(word: Word) -> int:
    """The number in "disk 3", "3rd disk", "disk three" or "3号盘"."""
    found = re.search(NUMBER, word.text.lower())
    text = found[0] if found else word.text
    return NUMBERS.get(text) or int(text)


@lru_cache(maxsize=256)
def family_of(*pegs: str) -> tuple[str, ...]:
    """The usual three names that these belong to, in their letter case; () if there are none."""
    for family in FAMILIES:
        for case in str.lower, str.upper, str.title:
            if set(pegs) <= set(names := tuple(map(case, family))):
                return names
    return ()
