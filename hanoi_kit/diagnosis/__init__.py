"""Works out what went wrong in a run. It gives findings as data, and holds no sentences."""
