"""Pyodide is kept whole or not at all."""

import shutil
import subprocess
from pathlib import Path

import pytest

from hanoi_course import pyodide_files


@pytest.mark.parametrize(("status", "said"), [(1, "no route"), (0, "not Pyodide")])
def test_a_failed_or_wrong_download_leaves_nothing(tmp_path, monkeypatch, status, said):
    def download(command, cwd, **options):
        for name in pyodide_files.FILES:
            Path(cwd, name).write_text("something else")
        return subprocess.CompletedProcess(command, status, b"", b"error: no route")

    monkeypatch.setattr(pyodide_files, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(subprocess, "run", download)
    with pytest.raises(OSError, match=said):
        pyodide_files.pyodide_folder()
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_it_is_fetched_once_and_again_only_if_damaged(tmp_path, monkeypatch):
    real, fetched = pyodide_files.pyodide_folder(), []

    def fetch(folder):
        fetched.append(shutil.copytree(real, folder, dirs_exist_ok=True))

    monkeypatch.setattr(pyodide_files, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(pyodide_files, "_fetch", fetch)
    script = pyodide_files.pyodide_folder() / "pyodide.mjs"
    pyodide_files.pyodide_folder()
    assert len(fetched) == 1
    script.write_text("cut sh")
    pyodide_files.pyodide_folder()
    assert script.read_bytes() == (real / "pyodide.mjs").read_bytes()
