"""Links that open an assignment from the instructor's repository."""

import re
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

BINDER = "https://mybinder.org/v2"


def links(repo: str, notebook: Path, branch: str | None, hub: str | None) -> list[str]:
    """Lines to print, with the Binder link and the nbgitpuller link."""
    address = _web_address(re.sub(r"^git@([^:/]+):", r"https://\1/", repo), "--repo")
    address = address.removesuffix(".git")
    host, name = urlsplit(address).netloc, urlsplit(address).path.strip("/")
    if not name or (host == "github.com" and name.count("/") != 1):
        raise ValueError(f"--repo takes the address of a repository's front page, not {repo}.")
    places = {"github.com": f"gh/{name}", "gitlab.com": f"gl/{quote(name, safe='')}"}
    place = places.get(host, f"git/{quote(address, safe='')}")
    path = _path_in_repository(notebook)
    query = urlencode({"urlpath": f"lab/tree/{quote(path)}"}, quote_via=quote)
    pull = {"repo": address, "urlpath": f"lab/tree/{name.rpartition('/')[2]}/{path}"}
    pull |= {"branch": branch} if branch else {}
    start = _web_address(hub, "--hub").removesuffix("/hub") if hub else "https://YOUR-HUB"
    return [
        f"\nCommit it as {path} and push. Then these open it:",
        f"Binder:      {BINDER}/{place}/{quote(branch or 'HEAD', safe='')}?{query}",
        f"nbgitpuller: {start}/hub/user-redirect/git-pull?{urlencode(pull, quote_via=quote)}",
        *([] if hub else ["Put your JupyterHub's address for YOUR-HUB, or give it with --hub."]),
    ]


def _web_address(text: str, flag: str) -> str:
    parts = urlsplit(text if "://" in text else f"https://{text}")
    if parts.scheme not in ("http", "https") or "." not in parts.netloc or " " in text:
        raise ValueError(f"{flag} takes a web address that starts https://, not {text}.")
    host = parts.netloc.rpartition("@")[2]  # a password in the address must not reach students
    return f"{parts.scheme}://{host}{parts.path}".rstrip("/")


def _path_in_repository(notebook: Path) -> str:
    """Where the notebook stands in the clone that holds it, or else just its name."""
    path = notebook.resolve()
    root = next((folder for folder in path.parents if (folder / ".git").exists()), path.parent)
    return path.relative_to(root).as_posix()
