"""The real settings, made quicker for the servers and commands that tests start."""

import atexit
import gc

from django.conf import global_settings

# Collecting garbage while it starts and ends takes a quarter of a short command's time. The site
# sets its own threshold once it is ready.
gc.set_threshold(1_000_000)
atexit.register(gc.freeze)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    *global_settings.PASSWORD_HASHERS,
]
