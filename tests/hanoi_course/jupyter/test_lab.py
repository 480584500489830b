"""hanoi-kit lab: copying the course, and a real JupyterLab on the copy."""

import json
import os
import re
import subprocess
import sys
import warnings
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from hanoi_course.jupyter import lab
from hanoi_course.jupyter.lab import jupyter_arguments, split_arguments
from hanoi_course.notebook_files import lessons, notebooks_folder
from hanoi_kit import cli
from tools.browser import stop, wait_until_listening

FIRST = "00_start_here.ipynb"


def test_editing_the_lessons_themselves_changes_nothing(monkeypatch, capsys):
    monkeypatch.setattr(lab, "WorkFolder", None)
    assert lab.prepare(notebooks_folder()) == FIRST
    assert "the lessons themselves" in capsys.readouterr().out


def test_a_folder_that_cannot_be_updated_still_opens(tmp_path, monkeypatch, capsys):
    def refuse(path, data):
        raise PermissionError(13, "Permission denied")

    lab.prepare(tmp_path)
    (tmp_path / "01_the_puzzle.ipynb").unlink()
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert lab.prepare(tmp_path) == FIRST
    assert "can't be brought up to date (Permission denied)" in capsys.readouterr().out


def test_inside_a_work_folder_that_is_the_default(tmp_path, monkeypatch):
    lab.prepare(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert split_arguments([], set()) == (tmp_path, [])


@pytest.mark.parametrize(
    "arguments, folder, flags",
    [
        ("", "hanoi-course", ""),
        ("--no-browser", "hanoi-course", "--no-browser"),
        ("--port 9000", "hanoi-course", "--port 9000"),
        ("mine --port 9000", "mine", "--port 9000"),
        ("--port=9000 mine", "mine", "--port=9000"),
        ("--no-browser mine", "mine", "--no-browser"),
    ],
)
def test_dir_is_told_from_jupyters_flags(arguments, folder, flags):
    expected = (Path(folder).resolve(), flags.split())
    assert split_arguments(arguments.split(), {"no-browser"}) == expected


def test_a_users_setting_replaces_ours():
    arguments = jupyter_arguments(Path("mine"), FIRST, ["--LabApp.default_url=/lab"])
    assert [each for each in arguments if "default_url" in each] == ["--LabApp.default_url=/lab"]


@pytest.mark.parametrize(
    "arguments, phrase",
    [(["notes"], "it is a file"), (["my", "course"], "quotes"), (["--notebook-dir=x"], "lab DIR")],
)
def test_a_bad_folder_is_refused_before_anything_is_written(
    arguments, phrase, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    Path("notes").touch()
    assert cli.main(["lab", *arguments]) == 2
    assert phrase in capsys.readouterr().err
    assert os.listdir() == ["notes"]


@pytest.fixture(scope="module")
def get(tmp_path_factory):
    """Fetches from a lab whose user has a python3 kernel and a root folder of their own."""
    home = tmp_path_factory.mktemp("home")
    (home / "kernels" / "python3").mkdir(parents=True)
    decoy = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    (home / "kernels" / "python3" / "kernel.json").write_text(json.dumps(decoy))
    config = {"ServerApp": {"root_dir": str(home)}}
    (home / "jupyter_server_config.json").write_text(json.dumps(config))
    names = "JUPYTER_PATH", "JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"
    server = subprocess.Popen(
        [sys.executable, "-m", "hanoi_kit", "lab", "--no-browser", "my course", "--port", "0"],
        cwd=home,
        env=os.environ | dict.fromkeys(names, str(home)),
    )
    try:
        info = wait_until_listening(server, home)
        assert info, "it did not start"

        def get(path):
            request = Request(info["url"] + path, None, {"Authorization": f"token {info['token']}"})
            with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
                return response.url, response.read().decode()

        yield get
    finally:
        with warnings.catch_warnings(action="error"):  # our own command must stop when asked
            stop(server)


@pytest.mark.slow
def test_lab_opens_on_the_first_lesson_with_no_news(get):
    url, page = get("")
    assert f"/lab/tree/{FIRST}" in url
    disabled = json.loads(re.search(r'"disabledExtensions": (\[.*?\])', page)[1])
    assert "@jupyterlab/apputils-extension:announcements" in disabled


@pytest.mark.slow
def test_line_numbers_are_on(get):
    schema = json.loads(get("lab/api/settings/@jupyterlab/notebook-extension:tracker")[1])["schema"]
    assert schema["properties"]["codeCellConfig"]["default"]["lineNumbers"] is True


@pytest.mark.slow
def test_the_copy_is_jupyters_root(get):
    listing = json.loads(get("api/contents")[1])["content"]
    assert {each["name"] for each in listing} - {"practice"} == {each.name for each in lessons()}


@pytest.mark.slow
def test_the_kernel_is_the_python_that_has_the_kit(get):
    kernels = json.loads(get("api/kernelspecs")[1])["kernelspecs"]
    assert kernels["python3"]["spec"]["argv"][0] == sys.executable
