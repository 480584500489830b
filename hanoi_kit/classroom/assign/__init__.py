"""Makes an assignment."""
