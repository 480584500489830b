"""Defines a function as a notebook's cell would."""

import linecache
from textwrap import dedent


def define(source, name="f"):
    """The function, and the number of the line that is marked `# here`."""
    source = dedent(source).strip()
    file, names = f"<cell {hash(source)}>", {"__name__": "__main__"}
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    exec(compile(source, file, "exec"), names)
    marked = (n for n, line in enumerate(source.splitlines(), 1) if "# here" in line)
    return eval(name, names), next(marked, None)
