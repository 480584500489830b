"""Each entry of WRONG is (the answer, its kind, the arguments of the call to blame, its line).

What a verdict should leave empty is left off the end.
"""


class OrAGuess(int):
    """The faulty line, where no small change shows it. Another may be named, but as a guess."""
