"""Telling open screens that something has changed. They then fetch their own view of it."""
