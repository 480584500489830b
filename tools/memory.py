"""The most memory that a notebook's kernel holds at once."""

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from tools.refresh import execute

# Run as a last cell, this prints the most bytes that the kernel has held at once.
PROBE = """
def peak_bytes():
    import re, sys
    if sys.platform == "linux":  # where getrusage would count the parent process too
        status = open("/proc/self/status").read()
        return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", status)[1])
    if sys.platform == "win32":
        import psutil
        return psutil.Process().memory_info().peak_wset
    import resource
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

print(peak_bytes())
"""


def peak_megabytes(notebook: NotebookNode) -> float:
    """Run every cell, and return the kernel's peak resident memory."""
    notebook.cells.append(new_code_cell(PROBE))
    execute(notebook)
    return int(notebook.cells.pop().outputs[0].text) / 1e6
