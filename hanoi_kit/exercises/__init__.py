"""Only `hidden.py`, which stored notebooks import by name."""
