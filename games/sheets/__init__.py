"""How each game looks and is entered: its forms, and what its templates are given."""
