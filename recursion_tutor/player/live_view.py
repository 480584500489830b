"""How a widget's outputs are marked, so that a notebook can be saved with its still alone."""

import os
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL_PROCESS = "hanoi_kit_process"
STILL_NOTE = "This is a still picture. Run the cell to get the controls."


def show_live_view(widget: Any) -> None:
    """Show a widget in an output of its own, marked with the process that it will die with."""
    from IPython.display import publish_display_data

    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    publish_display_data({WIDGET_VIEW: view}, {KERNEL_PROCESS: os.getpid()})
