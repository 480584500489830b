"""For instructors: make an assignment from any exercises, and mark a class."""
