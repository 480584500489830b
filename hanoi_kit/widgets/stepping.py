"""The button under a verdict, which steps through the call that failed."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

import ipywidgets
from IPython.display import display

import hanoi_kit
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.running.source_lines import name_of
from recursion_tutor.values.text import call_text
from recursion_tutor.wording import counted


def step_button(verdict: Verdict) -> Any:
    """Nothing is run until it is pressed. Then the player takes its place."""
    if verdict.n is None:
        call = call_text(verdict.function, verdict.arguments or ())
    else:
        call = f"{name_of(verdict.function)} with {counted(verdict.n, 'disk')}"
    layout = {"width": "auto", "max_width": "100%", "margin": "6px 20px"}
    button = ipywidgets.Button(description=f"Step through {call}", layout=layout)
    place = ipywidgets.Output(layout={"width": "100%", "margin": "0"})

    def pressed(_button: Any) -> None:
        button.layout.display = "none"
        with place:
            display(_player(verdict))

    button.on_click(pressed)
    return ipywidgets.VBox([button, place], layout={"align_items": "flex-start"})


def _player(verdict: Verdict) -> Any:
    if verdict.n is not None:  # a solver's calls are shown beside the pegs
        return hanoi_kit.explore(verdict.n, solver=verdict.function)
    arguments = verdict.arguments or ()
    with suppress(Exception):  # the function may change them, but not everything can be copied
        arguments = deepcopy(arguments)
    return hanoi_kit.trace(verdict.function, *arguments)
