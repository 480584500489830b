"""The feedback pages and the class report, in Chromium."""

import pytest

from hanoi_classroom.grading import grade_class
from hanoi_classroom.sample import make_class


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    make_class(folder)
    paths = (folder / name for name in ("hw1.ipynb", "submissions.zip", "marks", "roster.csv"))
    grade_class(*paths, seconds=120)
    return folder / "marks"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "name", ["report.html", "feedback/s002.html", "feedback/s003.html", "feedback/s011.html"]
)
def test_a_page_is_accessible_and_self_contained(browser, serious_findings, marks, name, scheme):
    # The pages forbid scripts, and axe-core is one.
    options = {"viewport": {"width": 768, "height": 900}, "bypass_csp": True}
    with browser.new_context(color_scheme=scheme, **options) as context:
        page, fetched = context.new_page(), []
        page.on("request", lambda request: fetched.append(request.url))
        page.goto((marks / name).as_uri())
        assert [url for url in fetched if not url.startswith("data:")] == [page.url]
        assert page.evaluate("document.documentElement.scrollWidth") <= 768
        assert serious_findings(page) == []


def test_the_report_shows_its_chart_and_leads_to_feedback_with_a_picture(browser, marks):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((marks / "report.html").as_uri())
        assert page.get_by_role("img", name="sum-to: ").bounding_box()["width"] > 100
        page.get_by_role("link", name="s002").click()
        page.wait_for_url("**/s002.html")
        assert page.locator(".hanoi-wrong [role=img] svg").first.bounding_box()["width"] > 100
