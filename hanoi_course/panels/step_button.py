"""The button under a verdict, in a notebook."""

from typing import Any

import ipywidgets
from IPython.display import display

from hanoi_course.panels.step_through import StepThrough
from recursion_tutor.feedback.verdict import Verdict


def step_button(verdict: Verdict) -> Any:
    """When it is pressed, the player takes its place."""
    steps = StepThrough(verdict)
    layout = {"width": "auto", "max_width": "100%", "margin": "6px 20px"}
    button = ipywidgets.Button(description=steps.label, layout=layout)
    place = ipywidgets.Output(layout={"width": "100%", "margin": "0"})

    def pressed(_button: Any) -> None:
        if button.layout.display == "none":  # the second half of a double click
            return
        button.layout.display = "none"
        with place:
            if player := steps.player():
                display(player)

    button.on_click(pressed)
    return ipywidgets.VBox([button, place], layout={"align_items": "flex-start"})
