"""Where the live parts can't be fetched, the site is still one to read."""

import subprocess

import nbformat
import pytest

from hanoi_course import pyodide_files
from hanoi_course.notebook_files import lessons
from hanoi_course.website.lesson_page import Lesson, lesson_page
from hanoi_course.website.live_files import live_files


@pytest.mark.parametrize("lacking", ["Deno", "network"])
def test_the_build_says_what_it_lacks_and_goes_on(lacking, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("hanoi_course.website.library_files.cache_folder", lambda: tmp_path)
    if lacking == "Deno":
        monkeypatch.setattr(pyodide_files, "find_spec", lambda name: None)
    failed = subprocess.CompletedProcess([], 1, b"", b"error: no route")
    monkeypatch.setattr(subprocess, "run", lambda *command, **options: failed)
    assert live_files() == {}
    assert ("pip install" if lacking == "Deno" else "Go online") in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_page_only_to_read_promises_nothing_live():
    lesson = Lesson("first", nbformat.read(lessons()[0], 4))
    html = lesson_page(lesson, [lesson], {}, {}, live=False)["first.html"].decode()
    assert "live/" not in html and "<button" not in html and "http.server" not in html
