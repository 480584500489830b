"""What the names and defaults of a solver's parameters say about them."""

import re
from inspect import Parameter
from typing import Any

SOURCE, SPARE, TARGET = range(3)
ROLE_WORDS = [
    r"from|fr|frm|fro|src|source|start\w*|origin\w*|orig|org|begin|beg|init\w*|home|here"
    r"|起[始点].*|源.*",
    r"spare|aux\w*|help\w*|temp\w*|tmp|via|using|use|buf\w*|other|extra|inter\w+|through|thru"
    r"|with|by|free|work\w*|storage|transit|support|assist\w*|辅助.*|中转.*",
    r"to|dest\w*|dst|des|target|tgt|end\w*|goal|final|finish|there|sink|目[标的].*|终点.*",
]
PEG = r"(?:peg|rod|pole|tower|post|stack|pillar|column|col)"
PLACE_WORDS = rf"[a-z]\d?|{PEG}_?\w?|left|mid\w*|cent\w+|right|one|two|three|first|second|third"
SIZE_WORDS = r"n|k|m|h|num\w*|\w*dis[kc]s?\w*|\w*rings?|plates|height|size|count|levels?|layers?"
# Further parameters with no default, and what each starts as.
EXTRAS: dict[str, Any] = {
    r"\w*(?:moves|steps|results?|list|log|path|history|solution|output|answer)\w*": [],
    r"res|out|acc|ans": [],
    r"memo|cache": {},
    r"depth|level|indent|step|count|counter": 0,
}


def role_of(name: str) -> int | None:
    """The role that a name gives to a peg.

    >>> role_of("toPeg") == TARGET, role_of("b")
    (True, None)
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_|\d", " ", name).lower()
    words = re.sub(PEG, " ", spaced).split()
    roles = {role for role in range(3) for word in words if re.fullmatch(ROLE_WORDS[role], word)}
    return roles.pop() if len(roles) == 1 else None


def roles_of(pegs: list[Parameter]) -> tuple[list[int], bool]:
    """Each peg's role, and whether that settles the goal. Unnamed roles go in the usual order."""
    usual = [SOURCE, SPARE, TARGET] if len(pegs) == 3 else [SOURCE, TARGET]
    said = [role_of(p.name) for p in pegs]
    known = [role if role in usual and said.count(role) == 1 else None for role in said]
    free = [role for role in usual if role not in known]
    settled = len(pegs) == 2 or TARGET in known or SPARE in known
    return [free.pop(0) if role is None else role for role in known], settled


def names_size(name: str) -> bool:
    return bool(re.fullmatch(SIZE_WORDS, name.lower()))


def sizes_among(parameters: list[Parameter]) -> list[Parameter | None]:
    """The parameters that may take the number of disks, likeliest first. None is for no such."""
    for p in parameters:
        clear = p.name == "n" or (len(p.name) > 1 and p.default is p.empty)
        if names_size(p.name) and (clear or p is parameters[0]):
            return [p]
    return [*sorted(parameters[:5], key=lambda p: role_of(p.name) is not None), None]


def is_peg(p: Parameter) -> bool:
    has_role = role_of(p.name) is not None
    if p.default is p.empty:
        return has_role or (extra_value(p) is None and not is_all_pegs(p))
    if p.default is None:
        return has_role
    blank = isinstance(p.default, str) and not p.default.strip()
    if blank or isinstance(p.default, bool | list | dict | tuple) or callable(p.default):
        return False
    letter = isinstance(p.default, str) and len(p.default) == 1 and p.default.isalnum()
    return has_role or letter or bool(re.fullmatch(PLACE_WORDS, p.name.lower()))


def is_all_pegs(p: Parameter) -> bool:
    return bool(re.fullmatch(f"{PEG}s|names|state|board", p.name.lower()))


def extra_value(p: Parameter) -> Any:
    """What a parameter such as `moves` or `depth` starts as; None if we can't tell."""
    fitting = (start for words, start in EXTRAS.items() if re.fullmatch(words, p.name.lower()))
    return next(fitting, None)
