"""Small things that every message needs."""


def counted(number: float, thing: str) -> str:
    """A number with its noun.

    >>> counted(1, "disk"), counted(1023, "move"), counted(2.5, "point"), counted(3.0, "point")
    ('1 disk', '1,023 moves', '2.5 points', '3 points')
    """
    digits = f"{round(number, 2):,}".removesuffix(".0")
    return f"{digits} {thing}{'' if number == 1 else 's'}"


def shorten(text: str, most: int) -> str:
    """The text, cut to `most` characters.

    >>> shorten("permutations", 5)
    'perm…'
    """
    return text if len(text) <= most else text[: most - 1] + "…"
