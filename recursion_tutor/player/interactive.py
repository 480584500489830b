"""What a player, a board and a scrubber share. Only showing one in a notebook needs Jupyter."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any


class Interactive(ABC):
    """The Python side of a view. A widget carries its messages in Jupyter, a worker on the site."""

    kind: str  # which script draws it

    @abstractmethod
    def opening(self) -> dict[str, Any]:
        """The values that the view starts with, as plain data."""

    @abstractmethod
    def answer(self, message: dict[str, Any]) -> dict[str, Any]:
        """Act on a message from the view, and return the values that change."""

    @abstractmethod
    def _make_widget(self) -> Any: ...

    @cached_property
    def _widget(self) -> Any:
        return self._make_widget()

    def _ipython_display_(self) -> None:
        self._widget._ipython_display_()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._widget._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: make it a cell's last line to use the controls>"
