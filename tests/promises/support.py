"""What the tests of released files share. They use only public names and commands."""

import csv
import json
from pathlib import Path

from jupyterlab.labapp import LabApp

from hanoi_kit.cli import main

HERE = Path(__file__).parent


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_json(path):
    return json.loads(Path(path).read_bytes())


def sources(notebook):
    return ["".join(cell["source"]) for cell in read_json(notebook)["cells"]]


def lab(folder, monkeypatch):
    """Run `hanoi-kit lab` up to the start of the server, and give the notebook that it opens."""
    arguments = []
    monkeypatch.setattr(LabApp, "launch_instance", arguments.extend)
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")  # the command sets it, and this undoes that
    assert main(["lab", str(folder)]) == 0
    (url,) = (each for each in arguments if "default_url" in each)
    return url.partition("/lab/tree/")[2]
