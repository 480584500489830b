import nbformat
import pytest

from hanoi_course.website.predictions import with_predictions


@pytest.mark.parametrize("above", ["# exercise: mine\nn = 4", "n = len(play(2).moves)"])
def test_no_result_is_stored_that_would_depend_on_the_learner(above):
    sources = "from hanoi_kit import play, plot_depth", above, "m = n + 1", "plot_depth(m)"
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.cells[-1].metadata.tags = ["unrun"]
    assert with_predictions(notebook).cells[-1].outputs == []
