"""A panel: a series of pictures that the player shows beside a run's calls."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

if TYPE_CHECKING:
    from recursion_tutor.figures.picture import Box, Picture


class Caption(NamedTuple):
    """What the player says of one step."""

    text: str
    is_wrong: bool = False


READY = Caption("Ready. Nothing has happened yet.")


class Panel(ABC):
    """Picture 0 shows from the start, and picture k from step `steps[k - 1]` on.

    A saved page can hide what is still to come. So anything in a picture that tells of later ones
    needs the class "to-come", and a caption gives a total only as in "Move 3 of 7".
    """

    files: ClassVar[tuple[Path, ...]]  # its style sheet, and the script that defines `panelViews`
    step_name: ClassVar[str]  # what takes it from one picture to the next, such as "move"
    steps: Sequence[int]

    def picture_at(self, step: int) -> int:
        return bisect_right(self.steps, step)

    @abstractmethod
    def caption(self, k: int) -> Caption:
        """What happened that led to picture k."""

    @abstractmethod
    def scene(self, pictures: range) -> dict[str, Any]:
        """The plain data from which `panelViews` draws these pictures in the browser."""

    @abstractmethod
    def still_height(self, width: float) -> float:
        """How many inches tall its part of a still must be, at this width."""

    @abstractmethod
    def draw_still(self, picture: "Picture", box: "Box", k: int) -> str:
        """Draw picture k with matplotlib, and return its alt text."""
