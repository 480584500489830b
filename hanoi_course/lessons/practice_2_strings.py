"""Strings

A string is its first letter, `text[0]`, followed by a shorter string, `text[1:]`. Deal with the
one letter yourself, and trust a smaller call with the rest.
"""

from recursion_tutor.exercises.authoring import exercise

TEXTS = ["", "a", "B", "ab", "aa", "aA", "aab", "aba", "abb", "a b", "aaaa", "noon", "Mississippi"]
GREEK = "άλλο"  # two of its letters are equal, but not to `is`


@exercise(
    cases=[(text,) for text in TEXTS],
    points=1,
    minutes=2,
    hints=[
        'If a smaller call gives you `"eegg"` for `"eg"`, what is left to do for `"peg"`?',
        "An empty text stays empty. Otherwise put two of `text[0]` before the smaller result.",
    ],
    why="One letter is yours, and the rest is the smaller call's. Most of this page goes that way.",
)
def say_twice(text):
    """Every letter twice

    Write `say_twice(text)`, which doubles each character. So `say_twice("peg")` returns `"ppeegg"`.
    """
    if text == "":
        return ""
    return text[0] * 2 + say_twice(text[1:])


@exercise(
    cases=[(text, letter) for text in TEXTS for letter in "as"] + [(GREEK, "λ")],
    points=1,
    minutes=3,
    hints=[
        "If you knew the count for `text[1:]`, what would you still need to look at?",
        "An empty text has none. Otherwise it is the count for the rest, plus 1 if `text[0]` "
        "is the letter.",
    ],
    why="No counter is kept anywhere. Each call returns the count for its own text.",
)
def letter_tally(text, letter):
    """Count one letter

    Write `letter_tally(text, letter)`, which says how often the letter occurs. A capital is a
    different letter. So `letter_tally("banana", "a")` returns `3`.
    """
    if text == "":
        return 0
    rest = letter_tally(text[1:], letter)
    return rest + 1 if text[0] == letter else rest


@exercise(
    cases=[(text, letter) for text in TEXTS for letter in "as"] + [(GREEK, "λ")],
    starter="""
        def strike_out(text, letter):
            if text == "":
                return ""
            if text[0] == letter:
                return text[1:]
            return text[0] + strike_out(text[1:], letter)
    """,
    points=2,
    minutes=3,
    hints=[
        "When it has found the letter once, who looks at the rest of the text?",
        "Nobody does: that branch returns the rest as it is. It needs a smaller call too.",
    ],
    why="Finding the letter doesn't end the job, so that branch can't be a base case.",
)
def strike_out(text, letter):
    """Strike out a letter

    `strike_out(text, letter)` should remove every copy of the letter. Once it is fixed,
    `strike_out("banana", "a")` returns `"bnn"`. It leaves some behind. Fix it.
    """
    if text == "":
        return ""
    if text[0] == letter:
        return strike_out(text[1:], letter)
    return text[0] + strike_out(text[1:], letter)


@exercise(
    cases=[(word,) for word in ("", "a", "to", "peg", "noon", "towers")],
    points=2,
    minutes=4,
    hints=[
        'All but the last line for `"peg"` are the whole output for some other word. Which?',
        "That word is `word[:-1]`. Should its lines come before your own `print`, or after it?",
    ],
    why="The `print` comes after the call, so the shortest word, whose call ends first, is first.",
)
def spell_up(word):
    """One more letter on each line

    Write `spell_up(word)`, which prints the word's first letter, then its first two, and so on. It
    prints nothing for an empty word. For `"peg"` it prints:

    ```
    p
    pe
    peg
    ```
    """
    if word != "":
        spell_up(word[:-1])
        print(word)


@exercise(
    cases=[(text,) for text in [*TEXTS, "aabbaa", "abccc", "bookkeeper", GREEK]],
    points=2,
    minutes=5,
    hints=[
        "Which two letters tell you whether to keep the first one?",
        "Drop `text[0]` if it equals `text[1]`. So the base case must catch any text too short "
        "to have a `text[1]`.",
    ],
    why="The step looks at two letters, so the base case has to cover both none and one.",
)
def squeeze_runs(text):
    """Squeeze the repeats

    Write `squeeze_runs(text)`, which turns each run of the same character into just one. So
    `squeeze_runs("bookkeeper")` returns `"bokeper"`.
    """
    if len(text) < 2:
        return text
    rest = squeeze_runs(text[1:])
    return rest if text[0] == text[1] else text[0] + rest


@exercise(
    cases=[("9876543210"[:length],) for length in range(1, 11)] + [("1000000",), ("100200",)],
    starter="""
        def with_commas(digits):
            if len(digits) < 3:
                return digits
            return with_commas(digits[:-3]) + "," + digits[-3:]
    """,
    points=2,
    minutes=4,
    hints=[
        "What is the longest string of digits that needs no comma?",
        "Three digits go to the recursive case, which puts a comma after an empty string.",
    ],
    why="The slip shows only when the length is a multiple of 3. Always test a base case's edge.",
)
def with_commas(digits):
    """Commas in a long number

    `with_commas(digits)` should put a comma before each group of three digits, counting from the
    right. Once it is fixed, `with_commas("1048575")` returns `"1,048,575"`. Sometimes it puts in
    one too many. Fix it.
    """
    if len(digits) <= 3:
        return digits
    return with_commas(digits[:-3]) + "," + digits[-3:]


@exercise(
    cases=[(text, word) for text in TEXTS[:9] for word in ("", "a", "ab", "ba", "aa")]
    + [("recursion", word) for word in ("ruin", "coin", "run", "rrr", "recursions")]
    + [(GREEK, "λο")],
    points=3,
    minutes=8,
    hints=[
        "There are two strings that can run out. What is the answer when each one does?",
        "An empty word is always hidden. Failing that, an empty text hides nothing.",
        "If the first letters match, go on with the rest of both. If not, drop only the text's.",
    ],
    why="The order of the base cases matters: when both strings run out at once, it was found.",
)
def hides_word(text, word):
    """A hidden word

    Write `hides_word(text, word)`, which says whether crossing out some of the text's letters, or
    none, can leave the word. So `hides_word("recursion", "ruin")` returns `True`, but
    `hides_word("recursion", "coin")` returns `False`, since the letters must keep their order.
    """
    if word == "":
        return True
    if text == "":
        return False
    if text[0] == word[0]:
        return hides_word(text[1:], word[1:])
    return hides_word(text[1:], word)


@exercise(
    cases=[(old, new) for old in ("", "a", "ab", "abc") for new in ("", "a", "b", "ba", "cab")]
    + [("peg", "pegs"), ("disk", "desk"), ("flaw", "lawn"), ("stack", "task"), ("tower", "wrote")]
    + [(GREEK, "όλο")],
    points=5,
    minutes=15,
    hints=[
        "If the first letters differ, what three things could the first edit be?",
        "Delete `old[0]`, insert `new[0]`, or change one into the other. Each leaves a smaller "
        "problem, and you can't tell which is best without trying all three.",
        "If a word is empty, the answer is the other's length. If the first letters match, drop "
        "both for free. Otherwise it is 1 plus the least of three smaller calls.",
    ],
    why="When you can't tell which choice is best, try each and keep the best. The same pairs "
    "come up again and again, so on long words this needs `@cache`.",
)
def edits_between(old, new):
    """The fewest edits

    An edit inserts one letter, deletes one, or changes one into another. Write
    `edits_between(old, new)`, the fewest edits that turn one word into the other. So
    `edits_between("flaw", "lawn")` returns `2`: delete the f, and insert an n.
    """
    if old == "" or new == "":
        return len(old) + len(new)
    if old[0] == new[0]:
        return edits_between(old[1:], new[1:])
    delete = edits_between(old[1:], new)
    insert = edits_between(old, new[1:])
    change = edits_between(old[1:], new[1:])
    return 1 + min(delete, insert, change)
