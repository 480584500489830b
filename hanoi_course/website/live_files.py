"""What a site needs to run Python: everything under `live/`."""

import re
import sys
from pathlib import Path

from hanoi_course.jupyter.merging import digest
from hanoi_course.website.library_files import library_files
from hanoi_course.website.python_files import python_files
from hanoi_course.website.view_files import view_files

# How one script names another: "./cells.js", "outputs.css" or `./views/${kind}.js`.
OWN_FILE = re.compile(rb"""("|`\./)[\w./${}]+\.(js|css)(?=["`])""")


def live_files(required: bool = False) -> dict[str, bytes]:
    """By path in the site. Where they can't be had, this says why and gives none."""
    try:
        files = library_files() | python_files()
    except OSError as error:
        if required:
            why = "An assignment's page has to run code, so nothing was written."
            raise OSError(f"{why} {error}") from None
        print(f"The pages will be for reading only, and run no code. {error}", file=sys.stderr)
        return {}
    files |= view_files()
    own = {path.name: path.read_bytes() for path in Path(__file__).parent.glob("browser/*.*")}
    # A browser must not mix the scripts that it kept from an earlier build with these.
    query = f"?v={edition_of(files | own)}".encode()
    files |= {name: OWN_FILE.sub(rb"\g<0>" + query, data) for name, data in own.items()}
    return {f"live/{name}": data for name, data in files.items()}


def edition_of(files: dict[str, bytes]) -> str:
    return digest(b"".join(files[name] for name in sorted(files)))
