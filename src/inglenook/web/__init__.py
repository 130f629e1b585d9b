"""Routes, identity, the socket, templates and static files. No rules."""
