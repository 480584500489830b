"""Text that draws as it was typed, in any script and whatever the user's settings."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

log = logging.getLogger("hanoi_kit")


def plain(text: Text) -> Text:
    """No LaTeX, no mathematics between dollar signs, and a font for each of its characters."""
    text.set_usetex(False)
    text.set_parse_math(False)
    if not (words := text.get_text()).isascii():
        usual = font_manager.findfont(text.get_fontproperties())
        if more := _families_for(_lacking(usual, words)):
            text.set_fontfamily([*text.get_fontfamily(), *more])
    return text


def _lacking(file: str, words: str) -> str:
    """The characters that a font doesn't have, each once."""
    font = font_manager.get_font(file)
    return "".join(c for c in dict.fromkeys(words) if c.isprintable() and not _has(font, c))


def _has(font: FT2Font, character: str) -> bool:
    return bool(font.get_char_index(ord(character)))


def _families_for(characters: str) -> list[str]:
    found = [_family_with(character) for character in characters]
    if None in found:
        _say_what_to_install()
    return [family for family in dict.fromkeys(found) if family]


@cache
def _family_with(character: str) -> str | None:
    for file, font in _installed():
        if _has(font, character):
            if font.family_name not in font_manager.get_font_names():
                font_manager.fontManager.addfont(file)  # it is newer than matplotlib's list
            return font.family_name
    return None


def _installed() -> Iterator[tuple[str, FT2Font]]:
    """The machine's fonts, those most like the usual one first."""
    for file in _font_files():
        with suppress(OSError, RuntimeError):  # a damaged file
            if (font := FT2Font(file)).scalable and not font.num_fixed_sizes:
                yield file, font


@cache
def _font_files() -> list[str]:
    def unlikeness(file: str) -> tuple[bool, bool, str]:
        return "sans" not in file.lower(), "regular" not in file.lower(), file

    # Apple's "last resort" font has a box for every character.
    files = [file for file in font_manager.findSystemFonts() if "lastresort" not in file.lower()]
    return sorted(files, key=unlikeness)


@cache
def _say_what_to_install() -> None:
    log.warning(
        "No font here has every character in this picture. Install Noto Sans for their script "
        "(for Chinese, Japanese or Korean on Debian: fonts-noto-cjk), and restart Python."
    )
