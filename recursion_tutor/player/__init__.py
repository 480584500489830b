"""One player for any run: its code, stack and call tree, beside a panel of the caller's own.

Only `player_widget`, `widget_parts` and the stills need more than the standard library.
"""
