"""The entry point of both `manage.py` and the installed `tabletally` command."""

import io
import os
import secrets
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from . import data_folder

WITHOUT_DATA = {"score", "help", "--help", "-h", "version", "--version", "makemessages"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Names and words come in any script.
    try:
        if len(sys.argv) < 2 or sys.argv[1] in WITHOUT_DATA:
            os.environ.setdefault("TABLETALLY_SECRET_KEY", secrets.token_urlsafe())
        else:
            data_folder.prepare(settings.DATA_DIR)
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
