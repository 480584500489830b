"""The button under a verdict, which steps through the call that failed."""

from typing import Any

import ipywidgets
from IPython.display import display

from hanoi_course.panels.explore import explore
from hanoi_kit.sliders.trace import trace
from recursion_tutor.feedback.verdict import Verdict
from recursion_tutor.player.code_version import CodeVersion
from recursion_tutor.player.player import Player
from recursion_tutor.running.source_lines import name_of
from recursion_tutor.values.copies import copy_of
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
    version = CodeVersion(verdict.function)

    def pressed(_button: Any) -> None:
        if button.layout.display == "none":  # the second half of a double click
            return
        button.layout.display = "none"
        with place:
            if change := version.change():
                print(change)
            else:
                display(_player(verdict))

    button.on_click(pressed)
    return ipywidgets.VBox([button, place], layout={"align_items": "flex-start"})


def _player(verdict: Verdict) -> Player:
    if verdict.n is not None:  # a solver's calls are shown beside the pegs
        return explore(verdict.n, solver=verdict.function)
    return trace(verdict.function, *copy_of(verdict.arguments or ()))  # it may change them
