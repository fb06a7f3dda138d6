"""Bringing a group's history in from files, and taking it away again."""
