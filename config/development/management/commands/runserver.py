import os
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import runserver
from django.utils import autoreload


class Command(runserver.Command):
    help = "Django's runserver with uvicorn inside, because the live streams need it."
    addr: str
    port: str

    def run(self, **options: Any) -> None:
        if self.addr not in ("127.0.0.1", "::1", "localhost"):
            raise CommandError("Debug pages are for this machine only: give just a port.")
        # Only at the start, so that a reload never applies a half-written migration.
        if autoreload.DJANGO_AUTORELOAD_ENV not in os.environ:
            from config.management.commands.serve import prepare_site

            prepare_site()
        super().run(**options)

    def inner_run(self, *args: Any, **options: Any) -> None:
        # The project is imported only after this, so that the reloader outlives a syntax error.
        autoreload.raise_last_exception()
        from config.common.web import addresses
        from config.management.commands import serve
        from config.server import running

        self.check()
        self.check_migrations()
        try:
            listener = running.listen(self.addr, int(self.port))
        except CommandError as error:
            self.stderr.write(f"{error.__cause__}\nChoose another port: scripts/dev PORT")
            os._exit(1)  # As in Django's own: `sys.exit` would end only this thread.
        host, port = listener.getsockname()[:2]
        os.environ[addresses.LISTENING_ON] = host
        serve.Command().announce(addresses.of_server(host, port), with_qr_code=False)
        running.run(listener, workers=1)
