"""Readers and writers of content files. They touch no database."""
