"""Bundles the editor and the HTML sanitiser, once for each user, at the versions in deno.lock."""

import json
import shutil
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from hanoi_course.pyodide_files import cache_folder, find_deno, run_deno, whole_folder

SOURCES = [Path(__file__).with_name("libraries") / name for name in ("libraries.js", "deno.lock")]
FILES = "libraries.js", "libraries-licences.txt"


def library_files() -> dict[str, bytes]:
    """By path under `live/`. Only the first call needs Deno and the network."""
    edition = sha256(b"".join(path.read_bytes() for path in SOURCES)).hexdigest()[:10]
    folder = cache_folder() / f"site-libraries-{edition}"
    if not all((folder / name).is_file() for name in FILES):
        shutil.rmtree(folder, ignore_errors=True)
        with whole_folder(folder) as draft:
            _bundle(draft)
    return {name: (folder / name).read_bytes() for name in FILES}


def _bundle(folder: Path) -> None:
    find_deno()  # so that nothing is promised where it is missing
    print("Fetching the site's editor. This happens once.", file=sys.stderr)
    with TemporaryDirectory(ignore_cleanup_errors=True) as downloads:
        for path in SOURCES:
            shutil.copy(path, downloads)
        pinned = ["--no-config", "--lock=deno.lock", "--frozen"]
        output = ["--platform=browser", "--minify", f"--output={folder / FILES[0]}"]
        run_deno(["bundle", *pinned, *output, "libraries.js"], downloads, "The editor")
        (folder / FILES[1]).write_bytes(_licences(Path(downloads)))


def _licences(downloads: Path) -> bytes:
    notices = []
    for package in json.loads(SOURCES[1].read_bytes())["npm"]:
        name, _, version = package.rpartition("@")
        for path in sorted(downloads.glob(f"npm/**/{name}/{version}/LICENSE*")):
            notices.append(f"==== {package} ====\n\n".encode() + path.read_bytes())
    return b"\n\n".join(notices)
