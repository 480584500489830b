"""Finds and runs the examples on a page of Markdown."""

import doctest
import linecache
import re


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def run_python_examples(page):
    """Run the page's Python in order, as one session, and count the blocks."""
    names = {"__name__": "__main__"}
    examples = blocks(page, "python")
    for block in examples:
        if block.startswith(">>>"):
            example = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(example, clear_globs=False).failed == 0
            names = example.globs
        else:
            file = f"<example {hash(block)}>"  # with its source kept, as a file or a notebook has
            linecache.cache[file] = len(block), None, block.splitlines(True), file
            exec(compile(block, file, "exec"), names)
    return len(examples)
