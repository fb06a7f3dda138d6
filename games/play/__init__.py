"""Every write to a night or a session: joining, starting, adding moves, storing results."""
