"""Finds the call and the line at fault in any recursion."""
