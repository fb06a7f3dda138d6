"""The real settings, with a data folder of their own and a quick password hash."""

import atexit
import os
import shutil
import tempfile

os.environ["TABLETALLY_DATA"] = tempfile.mkdtemp(prefix="tabletally-tests-")
os.environ.pop("TABLETALLY_URL", None)
atexit.register(shutil.rmtree, os.environ["TABLETALLY_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would first list all static files.
WHITENOISE_AUTOREFRESH = True
