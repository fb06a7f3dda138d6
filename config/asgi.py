"""Django runs as WSGI on a few threads: its own ASGI handler is several times slower."""

import gc
import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from .server.base_path import under
from .server.limits import limit_rate
from .server.spooling import spool_bodies
from .server.turns import in_turns
from .server.types import App

THREADS = 8

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_app = cast(App, WSGIMiddleware(cast(Any, get_wsgi_application()), workers=THREADS))

from .server.streams import with_streams  # noqa: E402  It needs Django to be set up.

application = under(
    settings.BASE_PATH, limit_rate(with_streams(spool_bodies(in_turns(django_app))))
)

# Every request waits for the garbage collector, so keep its runs short and skip start-up objects.
gc.set_threshold(2000)
gc.freeze()
