"""The Python that runs in a browser tab. It imports only the standard library."""
