"""What runs in a student's process. It needs only the standard library, and no threads."""
