"""Notices that a function, or a helper that it calls, has been defined again.

An old function calls the new one by its global name, so running it would mix the two versions.
"""

from types import CodeType, FunctionType
from typing import Any

from recursion_tutor.running.saved_state import State
from recursion_tutor.running.source_lines import code_of, name_of
from recursion_tutor.running.source_trees import signature_of
from recursion_tutor.values.plain import ATOMS


class CodeVersion:
    def __init__(self, function: Any) -> None:
        self._function, self._codes = function, _codes_used_by(function)

    def change(self) -> str | None:
        """What to say in place of a new run, or None if the code is as it was."""
        if _codes_used_by(self._function) == self._codes:
            return None
        return (
            f"The code of {name_of(self._function)} has changed since this cell ran. "
            "Run the cell again to step through the new code."
        )


def _codes_used_by(function: Any) -> set[tuple[CodeType | None, str]]:
    """Code that was only run again, unchanged, compares as equal."""
    return {(code_of(each), _defaults_of(each)) for each in State(function).functions}


def _defaults_of(function: Any) -> str:
    """They are no part of the code. A memo fills as it runs, so only its type counts."""
    if not isinstance(function, FunctionType):
        return ""
    parameters = signature_of(function, follow_wrapped=False).parameters.values()
    values = [each.default for each in parameters]
    return repr([each if type(each) in {*ATOMS, tuple} else type(each) for each in values])
