"""All that knows of a server, a kernel or a front end."""
