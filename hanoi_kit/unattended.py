"""How the kit behaves in marking, where nobody is watching and nothing may be remembered."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

# The public names, or their beginnings, that are there for a person in front of the notebook.
FOR_A_PERSON = (
    *("plot_", "explore", "play", "scrub", "trace", "diagnose", "save_gif", "show_source"),
    *("begin_assignment", "hint", "progress"),
)

# Set by the process that marks a notebook. `check` then hands it each answer, and does no more.
marker: Callable[[str, Any], Any] | None = None


class Unseen:
    """A picture, widget or verdict, which is made only if the notebook goes on to use it."""

    def __init__(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        self._make = partial(function, *args, **kwargs)

    @cached_property
    def _made(self) -> Any:
        return self._make()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._made, name)


def offered(name: str, load: Callable[[], Any]) -> Any:
    """What a notebook gets when it imports one of the kit's names."""
    if marker and name.startswith(FOR_A_PERSON):
        return partial(Unseen, lambda *args, **kwargs: load()(*args, **kwargs))
    return load()
