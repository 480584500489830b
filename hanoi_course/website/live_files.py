"""What a site needs to run Python: everything under `live/`."""

import sys
from pathlib import Path

from hanoi_course.website.library_files import library_files
from hanoi_course.website.python_files import python_files
from hanoi_course.website.view_files import view_files


def live_files() -> dict[str, bytes]:
    """By path in the site. Where they can't be had, this says why and gives none."""
    try:
        files = library_files() | python_files()
    except OSError as error:
        print(f"The pages will be for reading only, and run no code. {error}", file=sys.stderr)
        return {}
    files |= view_files()
    files |= {path.name: path.read_bytes() for path in Path(__file__).parent.glob("browser/*.*")}
    return {f"live/{name}": data for name, data in files.items()}
