"""Every write to a session: starting it, adding moves, and storing its result."""
