"""run.py, copied to a folder of its own. Its environments are real; nothing is downloaded."""

import ast
import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.suite import ROOT, run_steps

pytestmark = pytest.mark.slow


def load(folder):
    """The run.py in `folder`, noting its installs in `.installs` instead of making them."""
    spec = importlib.util.spec_from_file_location("run", folder / "run.py")
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    run.installs = []
    run.real_install, run.install = run.install, run.installs.append
    run.hand_over = lambda command: 0
    return run


@pytest.fixture
def run(tmp_path):
    folder = tmp_path / "my course é"
    folder.mkdir()
    for name in "run.py", "pyproject.toml":
        shutil.copy(ROOT / name, folder)
    return load(folder)


def leave_mark(run):
    """A file that lasts until .venv is made afresh."""
    (run.VENV / "mark").touch()
    return run.VENV / "mark"


def test_each_part_is_installed_once_and_only_when_needed(run):
    for arguments in [], ["--no-browser"], ["test"], ["refresh"], []:
        assert run.main(arguments) == 0
    assert run.installs == [False, True]
    assert run.output_of([run.PYTHON, "-c", "import sys; print(sys.prefix[-5:])"]) == ".venv"


def test_a_changed_pyproject_is_installed_over_the_old(run):
    run.main([])
    mark = leave_mark(run)
    (run.ROOT / "pyproject.toml").write_text("changed")
    run.main([])
    assert len(run.installs) == 2 and mark.exists()


@pytest.mark.parametrize("before", [None, []], ids=["first install", "later install"])
def test_an_interrupted_install_starts_afresh(run, before):
    def interrupted(for_tests):
        raise KeyboardInterrupt

    if before is not None:
        run.main(before)
    run.install = interrupted
    assert "Run the same command again" in run.main(["test"])
    mark = leave_mark(run)
    again = load(run.ROOT)
    assert again.main([]) == 0
    assert again.installs == [False] and not mark.exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda run: run.PYTHON.unlink(),
        lambda run: (run.VENV / "pyvenv.cfg").unlink(),
        lambda run: run.RECORD.write_text('{"form'),
        lambda run: run.RECORD.write_text("[]"),
    ],
)
def test_a_damaged_environment_is_made_afresh(run, damage):
    run.main([])
    mark = leave_mark(run)
    damage(run)
    assert run.main([]) == 0
    assert len(run.installs) == 2 and not mark.exists()


def test_a_moved_folder_is_set_up_again(run):
    run.main([])
    moved = load(run.ROOT.rename(run.ROOT.with_name("elsewhere")))
    moved.main([])
    assert moved.installs == [False]


def test_a_users_own_environment_is_added_to(run):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", run.VENV], check=True)
    mark = leave_mark(run)
    run.main([])
    assert run.installs == [False] and mark.exists()


@pytest.mark.parametrize(
    "pip_config, failing, expected",
    [
        ("", [], ["fetch uv", "uv"]),
        ("", ["fetch uv"], ["fetch uv", "pip"]),
        ("", ["uv"], ["fetch uv", "uv", "pip"]),
        ("global.index-url='file:///mirror'", [], ["pip"]),
        (":env:.no-index='1'", [], ["pip"]),
    ],
)
def test_pip_installs_where_uv_cannot(run, pip_config, failing, expected):
    tried = []

    def succeeds(command):
        tried.append("fetch uv" if command[-1] == "uv" else "uv" if "uv" in command else "pip")
        return tried[-1] not in failing

    run.succeeds, run.find_pip, run.output_of = succeeds, lambda: ["pip"], lambda _: pip_config
    run.real_install(for_tests=False)
    assert tried == expected


def test_with_no_packages_to_be_had_it_says_so_and_tries_again_later(run, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    done = subprocess.run([sys.executable, run.__file__], capture_output=True, errors="replace")
    assert done.returncode == 1 and "Check the network" in done.stderr.splitlines()[-1]
    run.main([])
    assert run.installs == [False]


def test_a_python_without_its_installer_is_told_what_to_get(run):
    run.find_spec = lambda name: None
    assert "python3-venv" in run.main([])


def test_an_old_python_is_told_what_to_get(run, monkeypatch):
    ast.parse(Path(run.__file__).read_bytes(), feature_version=(3, 6))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="3.11 or later"):
        patch.setattr(sys, "version_info", (3, 10, 0))
        load(run.ROOT)


@pytest.mark.parametrize("arguments", [["tset"], ["test", "--all"]])
def test_an_unknown_command_installs_nothing(run, arguments):
    assert "python3 run.py test" in run.main(arguments)
    assert not run.VENV.exists()


def test_the_users_python_settings_neither_mislead_nor_slow_the_course(run, monkeypatch):
    run.main([])
    for name in "PYTHONHOME", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE":
        monkeypatch.setenv(name, "elsewhere")
    code = "import sys; print('elsewhere' in str(sys.path), sys.dont_write_bytecode)"
    assert run.output_of([run.PYTHON, "-c", code]) == "False False"


def test_flags_go_to_jupyter(run):
    flags = ["--port", "9000"]
    assert run.command_for(flags) == ["hanoi_kit", "lab", run.ROOT / "hanoi-course", *flags]
    assert run.command_for(["edit", *flags]) == ["hanoi_kit", "lab", run.ROOT / "notebooks", *flags]
    assert run.command_for(["test", "--quick"]) == ["tools.suite", "--quick"]


def test_one_failed_step_fails_the_suite_and_the_rest_still_run(capfd):
    assert not run_steps({"first": ["no_such_module"], "second": ["platform"]})
    summary = [line.split()[:2] for line in capfd.readouterr().out.splitlines()[-2:]]
    assert summary == [["first", "FAILED"], ["second", "ok"]]
    assert run_steps({"only": ["platform"]})
