import pytest

from hanoi_course.website.publishing import publish
from hanoi_kit.cli import main


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("[!.]*") if path.is_file()}


def test_a_second_build_replaces_its_own_files_and_leaves_others(tmp_path):
    publish({"index.html": b"1", "players/old.html": b"1"}, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    publish({"index.html": b"2"}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"2", "CNAME": b"mine"}


@pytest.mark.parametrize("name", ["index.html", "new.html"])
def test_a_file_that_somebody_edited_or_added_stops_the_whole_build(tmp_path, name):
    publish({"index.html": b"1", "style.css": b"1"}, tmp_path)
    (tmp_path / name).write_bytes(b"mine")
    before = contents(tmp_path)
    with pytest.raises(FileExistsError, match=name):
        publish(dict.fromkeys(["style.css", "index.html", "new.html"], b"2"), tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["index.html"], "is a file"),
        (["."], "not as `site` wrote it"),
        (["new", "--repo", "ftp://a.b/c"], "web address"),
        (["new", "--ref", "v1"], "--repo"),
    ],
)
def test_bad_arguments_are_refused_at_once(arguments, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "index.html").write_bytes(b"mine")
    assert main(["site", *arguments]) == 2
    assert words in capsys.readouterr().err
    assert contents(tmp_path) == {"index.html": b"mine"}
