"""The worker's line to the runner, which hears of every step before it is taken."""

import json
import os
from os import _exit, getpid
from typing import Any, NoReturn


class Steps:
    def __init__(self, channel: int, token: str, struck: dict[str, str]) -> None:
        self.channel, self.token, self.struck = channel, token, struck
        self.pid, self.current = getpid(), ""
        self.write, self.encode = os.write, json.JSONEncoder().encode  # before a cell changes them

    def say(self, **message: Any) -> None:
        if getpid() != self.pid:  # a cell has forked
            _exit(0)
        data = f"\n{self.token}{self.encode(message)}\n".encode()
        while data:
            data = data[self.write(self.channel, data) :]

    def begin(self, step: str) -> str | None:
        """Announce a step, unless an earlier worker failed at it. Then return why."""
        if step not in self.struck:
            self.current = step
            self.say(step=step)
        return self.struck.get(step)

    def stop(self, reason: str) -> NoReturn:
        try:
            self.say(stopped=reason)
        finally:
            _exit(1)
