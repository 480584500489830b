"""The static site, read from files in a folder of its own, with no server and no network."""

import json
import re
import subprocess
import sys
from html import unescape
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from hanoi_course.exercises.catalog import all_exercises
from hanoi_course.notebook_files import notebooks

# Other tests run every lesson, so collect the players of only two.
BUILD = """
import collections, sys
from hanoi_kit.cli import main
from hanoi_course.website import building
real = building.players_in
building.players_in = lambda notebook: (
    real(notebook) if notebook.cells[1].source.startswith(("# Start", "# 13"))
    else collections.defaultdict(list)
)
sys.exit(main(sys.argv[1:]))
"""
REPO = "https://github.com/school/kit"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "under" / "a path"
    command = [sys.executable, "-c", BUILD, "site", folder, "--repo", REPO, "--ref", "v9"]
    subprocess.run(command, check=True)
    return folder


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1366, "height": 650}, offline=True) as context:
        page, trouble = context.new_page(), []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda sent: sent.url.startswith("http") and trouble.append(sent.url))
        yield page
        assert trouble == []


def pages(site):
    return [path for path in site.rglob("*.html") if "players" not in path.parts]


def test_every_notebook_has_a_page_whose_links_and_pictures_are_whole(site):
    assert {path.stem for path in pages(site)} == {
        "index",
        "playground",
        *(path.stem for path in notebooks()),
    }
    for path in pages(site):
        html = path.read_text(encoding="utf-8")
        for link in re.findall(r'(?:href|src)="(?!https:|data:|#)([^"#?]+)', html):
            assert not link.startswith("/") and (path.parent / unquote(link)).is_file(), link
        assert not re.search(r'src="https?:|<img(?![^>]* alt="[^"])', html), path.name
        if path.stem == "playground":
            continue
        assert "mybinder.org/v2/gh/school/kit/" in html
        assert "colab.research.google.com/github/school/kit/blob/gh-pages/notebooks/" in html


def test_no_solution_is_shown(site):
    for exercise in all_exercises().values():
        html = (site / f"{exercise.lesson}.html").read_text(encoding="utf-8")
        text = "".join(unescape(re.sub(r"<[^>]+>", "", html)).split())
        assert "".join(exercise.code.split()) not in text, exercise.id
        assert "Onesolution:" not in text and "Showthecodebehind" not in text


def test_a_notebook_for_colab_starts_by_installing_a_fixed_kit(site):
    first = json.loads((site / "notebooks/02_recursion.ipynb").read_bytes())["cells"][0]
    assert f"git+{REPO}@v9" in "".join(first["source"])


def test_the_front_page_shows_a_tower_and_a_mistake_in_one_screen(site, page, serious_findings):
    page.goto((site / "index.html").as_uri())
    for part in "#tower", ".hanoi-verdict", ".hanoi-verdict mark":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert serious_findings(page) == []


@pytest.mark.parametrize("lesson", ["00_start_here", "13_fractals"])
def test_a_player_steps(site, page, lesson):
    page.goto((site / f"{lesson}.html").as_uri())
    page.locator("iframe").first.scroll_into_view_if_needed()
    player = page.frame_locator("iframe").first
    status = player.locator(".status")
    expect(status).not_to_be_empty()
    before = status.inner_text()
    player.get_by_role("slider").nth(1 if lesson.startswith("00") else 0).press("ArrowRight")
    expect(status).not_to_have_text(before)


def test_every_page_fits_a_phone(site, page):
    page.set_viewport_size({"width": 360, "height": 700})
    for path in pages(site):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path.name


@pytest.mark.parametrize("lesson", ["00_start_here", "13_fractals"])
def test_a_players_frame_is_as_tall_as_the_player_at_any_width(site, page, lesson):
    page.goto((site / f"{lesson}.html").as_uri())
    frame = page.locator("iframe").first
    for width in 360, 1366, 700:
        page.set_viewport_size({"width": width, "height": 700})
        frame.scroll_into_view_if_needed()
        frame.content_frame.locator(".card").wait_for()
        frame.element_handle().content_frame().wait_for_function(
            """() => {
              const { bottom } = document.querySelector("main").getBoundingClientRect();
              const spare = innerHeight - bottom;
              return innerWidth > WIDTH / 2 && innerWidth < WIDTH && spare >= 0 && spare < 10;
            }""".replace("WIDTH", str(width))
        )
