"""Where the kit's four packages are installed."""

from pathlib import Path

NAMES = ("recursion_tutor", "hanoi_kit", "hanoi_course", "hanoi_classroom")
FOLDERS = tuple(Path(__file__).parent.parent / name for name in NAMES)
