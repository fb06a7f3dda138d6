"""Plays in the browsers that the tests do not drive. `scripts/browsers` runs it."""

import os

import django

# The helpers in tests/support import the models.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()
