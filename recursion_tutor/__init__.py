"""Runs any recursive function, records its calls, and explains what is wrong with it."""
