"""Where a worker runs. `interface.py` has all that the rest of marking knows of a sandbox."""
