"""A worker with only a process and a scratch folder of its own."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from hanoi_classroom.marking.sandboxes.interface import Connection
from hanoi_classroom.marking.sandboxes.processes import end_process_tree, environment, start_module


@dataclass(frozen=True)
class NoSandbox:
    name = "none"
    user: int | None = None  # whom students' code runs as, where marking runs as root

    @contextmanager
    def start_worker(self) -> Iterator[Connection]:
        with tempfile.TemporaryDirectory(prefix="hanoi-kit-", ignore_cleanup_errors=True) as folder:
            options: dict[str, Any] = {"cwd": folder, "env": environment(folder)}
            if self.user is not None:
                shutil.chown(folder, self.user, self.user)
                options |= {"user": self.user, "group": self.user, "extra_groups": []}
            process = start_module([], "worker_process", stdin=subprocess.PIPE, **options)
            assert process.stdin and process.stdout
            try:
                with closing(Connection(process, process.stdin, process.stdout)) as connection:
                    yield connection
            finally:
                end_process_tree(process)
