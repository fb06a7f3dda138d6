"""A sample group, whose games are played through the real rules."""
