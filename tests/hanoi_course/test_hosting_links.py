"""Links to a notebook in the instructor's repository."""

import pytest

from hanoi_course.hosting_links import Repository


@pytest.mark.parametrize("hub", ["https://hub.example.edu", "https://example.edu/jupyter"])
@pytest.mark.parametrize(
    "page", ["", "/hub/", "/hub/login", "/hub/login?next=%2Fhub%2F", "/user/me/lab/tree/hub"]
)
def test_the_address_of_any_page_of_a_hub_stands_for_the_hub(hub, page):
    link = Repository("https://github.com/a/b").nbgitpuller("hw.ipynb", hub + page)
    assert link.startswith(f"{hub}/hub/user-redirect/git-pull?")
