"""What any Django site might need. It imports nothing of players or games."""
