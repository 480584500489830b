"""What the names and defaults of a solver's parameters say about them."""

import re
from inspect import Parameter
from typing import Any

from hanoi_course.reading.peg_names import SOURCE, SPARE, TARGET, role_of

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


def names_size(name: str) -> bool:
    return bool(re.fullmatch(SIZE_WORDS, name.lower()))


def sizes_among(parameters: list[Parameter]) -> list[Parameter | None]:
    """The parameters that may take the number of disks, likeliest first. None is for no such."""
    for p in parameters:
        clear = p.name == "n" or (len(p.name) > 1 and p.default is p.empty)
        if names_size(p.name) and (clear or p is parameters[0]):
            return [p]
    return [*sorted(parameters[:4], key=lambda p: role_of(p.name) is not None), None]


def named_roles(pegs: list[Parameter]) -> list[int | None]:
    """The role that each peg's name gives it, or None. Two pegs can't both have one role."""
    possible = (SOURCE, SPARE, TARGET) if len(pegs) == 3 else (SOURCE, TARGET)
    said = [role_of(p.name) for p in pegs]
    return [role if role in possible and said.count(role) == 1 else None for role in said]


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
