"""Reading and writing users' files: text, tables, pictures, and their size limits."""
