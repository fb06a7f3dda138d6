"""The real settings with debug pages, and with data that no real site shares."""

import os
from pathlib import Path

_default_data = str(Path(__file__).resolve().parents[2] / ".dev-data")
os.environ["TABLETALLY_DATA"] = os.environ.get("TABLETALLY_DEV_DATA") or _default_data
for _name in ("DATABASE_URL", "TABLETALLY_URL", "TABLETALLY_SECRET_KEY"):
    os.environ.pop(_name, None)

from config import settings as real  # noqa: E402
from config.settings import *  # noqa: E402, F403

DEBUG = True
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
INSTALLED_APPS = ["config.development", *real.INSTALLED_APPS]
# Cookies ignore the port, so logging in here would log out of a real site on this machine.
SESSION_COOKIE_NAME = "tabletally_dev_session"
# Without a fingerprint in their addresses, browsers ask for static files again on every page.
STORAGES = {
    **real.STORAGES,
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
# htmx shows a debug page inside the current one, whose policy would block its styles and scripts.
CONTENT_SECURITY_POLICY_REPORT_ONLY = real.CONTENT_SECURITY_POLICY
CONTENT_SECURITY_POLICY = {}
