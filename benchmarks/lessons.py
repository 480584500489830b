"""The peak memory of each lesson's kernel, beside an idle one: python -m benchmarks.lessons"""

import nbformat
from nbformat.v4 import new_notebook

from hanoi_course.notebook_files import lessons
from tools.memory import peak_megabytes

IDLE = "idle kernel"


def peak_memory() -> dict[str, float]:
    """Megabytes for the baseline, `IDLE`, and then for each lesson."""
    peaks = {IDLE: peak_megabytes(new_notebook())}
    for lesson in lessons():
        peaks[lesson.stem] = peak_megabytes(nbformat.read(lesson, as_version=4))
    return peaks


def main() -> None:
    peaks = peak_memory()
    for name, megabytes in peaks.items():
        print(f"{name:24}{megabytes:5.0f} MB {megabytes / peaks[IDLE]:5.1f} times idle")


if __name__ == "__main__":
    main()
