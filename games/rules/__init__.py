"""The games as immutable values: plain Python, with no framework, clock or chance."""
