"""Takes over printing and input() for one thread, and leaves every other thread's alone."""

import builtins
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any, TextIO

_HOMES = {"stdout": sys, "stderr": sys, "stdin": sys, "input": builtins}
_lock = threading.Lock()
_originals: dict[str, Any] = {}
_captures: list[object] = []  # those under way, in any thread


class _Switch(threading.local):
    """Stands where a stream or input() stood. Each thread sees attributes of its own."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._stand_in: Any = None

    def _chosen(self) -> Any:
        return self._stand_in or _originals[self._name]

    def _choose(self, stand_in: Any) -> None:
        self._stand_in = stand_in
        vars(self).pop("write", None)
        if hasattr(stand_in, "write"):
            self.write = stand_in.write  # so that printing runs no Python, and is not traced

    def __getattr__(self, name: str) -> Any:
        return getattr(self._chosen(), name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._chosen()(*args, **kwargs)

    def __iter__(self) -> Iterator[str]:
        return iter(self.readline, "")


# Made once and kept: another thread's print() may still be using one after it is taken away.
_SWITCHES = {name: _Switch(name) for name in _HOMES}


@contextmanager
def captured(out: TextIO, err: TextIO, read: Callable[..., str]) -> Iterator[None]:
    """Send this thread's printing to `out` and `err`, and its attempts at input to `read`."""
    keyboard = SimpleNamespace(read=read, readline=read, readlines=read)
    mine = {"stdout": out, "stderr": err, "stdin": keyboard, "input": read}
    outer = {name: switch._stand_in for name, switch in _SWITCHES.items()}
    with _lock:
        for name, switch in _SWITCHES.items():
            switch._choose(mine[name])
            if not _captures and (current := getattr(_HOMES[name], name)) is not switch:
                _originals[name] = current
            setattr(_HOMES[name], name, switch)
        _captures.append(mine)
    try:
        yield
    finally:
        with _lock:
            _captures.pop()
            for name, switch in _SWITCHES.items():
                switch._choose(outer[name])
                if not _captures:
                    setattr(_HOMES[name], name, _originals[name])
