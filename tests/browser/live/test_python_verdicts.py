"""A tab's verdicts are CPython's. The benchmark compares every answer, which takes minutes."""

from random import Random

from tools.tab import Tab
from tools.tab_verdicts import answers, differences


def test_a_sample_of_the_lessons_answers_get_the_same_verdicts(page, site):
    sample = Random(1).sample(answers(), 60)
    assert {each.sort for each in sample} == {"model", "right", "wrong"}
    assert differences(Tab(page, site.url), sample) == []
