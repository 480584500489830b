"""Links that open a notebook from the instructor's repository.

>>> Repository("git@github.com:a/b.git", "main").colab("work/hw #1.ipynb")
'https://colab.research.google.com/github/a/b/blob/main/work/hw%20%231.ipynb'
"""

import re
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

BINDER = "https://mybinder.org/v2"
COLAB = "https://colab.research.google.com/github"


class Repository:
    """A copy of the kit on a public host. Each `path` is a notebook's, from the copy's root."""

    def __init__(self, url: str, branch: str | None = None) -> None:
        address = _web_address(re.sub(r"^git@([^:/]+):", r"https://\1/", url), "--repo")
        self.address, self.branch = address.removesuffix(".git"), branch
        parts = urlsplit(self.address)
        self.host, self.name = parts.netloc, parts.path.strip("/")
        if not self.name or (self.host == "github.com" and self.name.count("/") != 1):
            raise ValueError(f"--repo takes the address of a repository's front page, not {url}.")

    def binder(self, path: str) -> str:
        places = {"github.com": f"gh/{self.name}", "gitlab.com": f"gl/{quote(self.name, safe='')}"}
        place = places.get(self.host, f"git/{quote(self.address, safe='')}")
        query = urlencode({"urlpath": f"lab/tree/{quote(path)}"}, quote_via=quote)
        return f"{BINDER}/{place}/{quote(self.branch or 'HEAD', safe='')}?{query}"

    def colab(self, path: str) -> str | None:
        """None unless the repository is on GitHub, the one host that Colab opens."""
        link = f"{COLAB}/{self.name}/blob/{quote(self.branch or 'HEAD', safe='')}/{quote(path)}"
        return link if self.host == "github.com" else None

    def nbgitpuller(self, path: str, hub: str | None) -> str:
        # The hub goes on to `urlpath` as an address, so the name is quoted inside it too.
        folder = self.name.rpartition("/")[2]
        pull = {"repo": self.address, "urlpath": f"lab/tree/{folder}/{quote(path)}"}
        pull |= {"branch": self.branch} if self.branch else {}
        start = _hub_address(hub) if hub else "https://YOUR-HUB"
        return f"{start}/hub/user-redirect/git-pull?{urlencode(pull, quote_via=quote)}"


def links(repository: Repository, notebook: Path, hub: str | None) -> list[str]:
    """Lines to print, with every link to an assignment."""
    path = _path_in_repository(notebook)
    upload = "it opens only GitHub's links, so students use File > Upload notebook"
    return [
        f"\nCommit it as {path} and push. Then these open it:",
        f"Colab:       {repository.colab(path) or upload}",
        f"Binder:      {repository.binder(path)}",
        f"nbgitpuller: {repository.nbgitpuller(path, hub)}",
        *([] if hub else ["Put your JupyterHub's address for YOUR-HUB, or give it with --hub."]),
    ]


def _hub_address(text: str) -> str:
    """The hub's own address, from that of any of its pages. It may have a path of its own."""
    return re.sub(r"/(hub|user|user-redirect)(/.*)?$", "", _web_address(text, "--hub"))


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
