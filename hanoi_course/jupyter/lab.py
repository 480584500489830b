"""Opens a learner's work folder in JupyterLab."""

import os
from collections.abc import Container
from pathlib import Path

from hanoi_course.jupyter.progress_file import MARKER
from hanoi_course.jupyter.work_folder import WorkFolder
from hanoi_course.notebook_files import lessons, notebooks_folder

DEFAULT_FOLDER = "hanoi-course"
# Turns line numbers on, and the pop-ups about news and updates off. No flag does either.
CONFIG_FOLDER = Path(__file__).parent


def prepare(folder: Path) -> str:
    """Bring the work folder up to date, say what happened, and name the notebook to open."""
    if folder == notebooks_folder():
        print(f"You are editing the lessons themselves, in {folder}.", flush=True)
        return lessons()[0].name
    work = WorkFolder(folder)
    try:
        news = work.update()
    except OSError as error:
        reason = "it is a file" if folder.is_file() else error.strerror
        if not (folder / lessons()[0].name).exists():
            raise OSError(
                f"The course can't be copied to {folder} ({reason}). "
                "Name a folder that you can write to: hanoi-kit lab DIR"
            ) from error
        news = f"it can't be brought up to date ({reason})"
    print(f"Your work is saved in {folder}{news and ': '}{news}.", flush=True)
    return work.left_off()


def split_arguments(arguments: list[str], switches: Container[str]) -> tuple[Path, list[str]]:
    """Tell DIR from Jupyter's flags and their values. `switches` are flags that take no value.

    >>> folder, flags = split_arguments(["--port", "9000", "--debug", "mine"], {"debug"})
    >>> folder.name, flags
    ('mine', ['--port', '9000', '--debug'])
    """
    folders, flags = [], []
    value_is_next = False
    for word in arguments:
        is_flag = word.startswith("-")
        if is_flag or value_is_next:
            flags.append(word)
        else:
            folders.append(word)
        value_is_next = is_flag and "=" not in word and word.lstrip("-") not in switches
    if {flag.partition("=")[0] for flag in flags} & {"--notebook-dir", "--ServerApp.root_dir"}:
        raise ValueError("Jupyter's root is the course's folder. Choose it with: hanoi-kit lab DIR")
    if len(folders) > 1:
        raise ValueError(
            f"Name one folder, not {' and '.join(map(repr, folders))}. "
            "A name with spaces needs quotes round it."
        )
    default = "." if Path(MARKER).exists() else DEFAULT_FOLDER
    return Path(folders[0] if folders else default).expanduser().resolve(), flags


def jupyter_arguments(folder: Path, first: str, flags: list[str]) -> list[str]:
    """Our settings, then the user's flags. Jupyter refuses a setting that is given twice."""
    given = {flag.partition("=")[0] for flag in flags}
    settings = {
        "--ServerApp.root_dir": str(folder),
        "--ServerApp.allow_root": "True",  # in a container there may be no other user
        "--ServerApp.kernel_spec_manager_class": f"{__package__}.kernel_choice.KitKernels",
        "--ServerApp.contents_manager_class": f"{__package__}.widget_reloading.LiveWidgetContents",
        "--LabApp.default_url": f"/lab/tree/{first}",
        "--LabApp.extension_manager": "readonly",  # the other kind fetches a catalogue
    }
    return [f"{name}={value}" for name, value in settings.items() if name not in given] + flags


def open_lab(arguments: list[str]) -> None:
    """Run JupyterLab on the course until it is stopped. `arguments` are [DIR] [JUPYTER FLAGS]."""
    if not lessons():
        raise ValueError("The lessons are missing from this copy of the kit. Install it again.")
    print("Starting JupyterLab. Leave this window open; press Ctrl+C twice to stop.", flush=True)
    from jupyter_server import serverapp  # slow, and no other command needs them
    from jupyterlab.labapp import LabApp

    folder, flags = split_arguments(arguments, {*LabApp.flags, *serverapp.flags})
    jupyter = jupyter_arguments(folder, prepare(folder), flags)
    config_path = [os.environ.get("JUPYTER_CONFIG_PATH"), str(CONFIG_FOLDER)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config_path))
    LabApp.launch_instance(jupyter)
