"""Words for a learner's drawing: that it isn't one, or how it differs from the target."""

from hanoi_course.segments import NotADrawing, Segment
from recursion_tutor.values.text import text_of
from recursion_tutor.wording import counted

EXAMPLE = "A drawing is one list of segments, like `[((0, 0), (1, 0)), ((1, 0), (1, 1))]`."


def not_a_drawing(error: NotADrawing) -> str:
    if not error.is_item:
        return f"That is not a list. {EXAMPLE}"
    advice = "Join drawings with `+`, and put a single segment in a list of its own."
    return f"`{text_of(error.stray)}` is in it, and that is not a segment. {EXAMPLE} {advice}"


def difference(extra: list[Segment], missing: list[Segment]) -> str:
    """How a drawing differs from its target, or "" if it doesn't."""
    sentences = []
    for segments, words in (extra, "that should not be there"), (missing, "missing"):
        if segments:
            start, end = (f"({round(x, 2) + 0:g}, {round(y, 2) + 0:g})" for x, y in segments[0])
            which = "" if len(segments) == 1 else "such as the one "
            count = counted(len(segments), "line")
            sentences.append(f"It has {count} {words}, {which}from {start} to {end}.")
    return " ".join(sentences)
