"""The development server. Only its own settings install this app, and no wheel holds it."""
