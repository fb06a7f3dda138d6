"""Open the port and run uvicorn on it."""

import errno
import socket
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from uvicorn.supervisors import Multiprocess

from . import limits
from .protocol import ImpatientProtocol


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        # Only Windows has the first option. Without it, another program could take over the port
        # there. Elsewhere, the second lets a restart bind while old connections linger.
        claim = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
        listener.setsockopt(socket.SOL_SOCKET, claim, 1)
        if listener.family == socket.AF_INET6:
            with suppress(OSError):  # Some systems cannot take IPv4 on the same socket.
                listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.bind((host, port))
        listener.listen(1024)
    except BaseException:
        listener.close()
        raise
    return listener


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = _bind(host, port)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use: stop the other program, or add --port {port + 1}."
            ) from error
        raise CommandError(
            f"Cannot listen on {host} port {port} ({error}): check --host and --port."
        ) from error
    # Connections inherit this; without it a small answer can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Hangs up on a client that has vanished, or takes nothing of what is sent to it.
        patience = round(1000 * limits.SILENCE_SECONDS)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, patience)
    listener.set_inheritable(True)
    return listener


def allow_many_connections() -> None:
    """Raise the limit of open files, usually 1,024, because each phone keeps two connections."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * limits.STREAMS if most < 0 else min(4 * limits.STREAMS, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def configuration(workers: int) -> uvicorn.Config:
    return uvicorn.Config(
        "config.asgi:application",
        workers=workers,
        # Each request comes on a new connection, which goes to whichever worker is free.
        loop="config.server.accepting:WorkerLoop" if workers > 1 else "auto",
        headers=[("connection", "close")] if workers > 1 else None,
        lifespan="off",
        ws="none",
        http=ImpatientProtocol,
        forwarded_allow_ips=settings.PROXIES,
        timeout_keep_alive=round(limits.SILENCE_SECONDS),
        log_config=None,  # Django's covers it.
        log_level="warning",
        access_log=False,  # Addresses hold one-time links.
        server_header=False,
        timeout_graceful_shutdown=3,
    )


def run(listener: socket.socket, workers: int) -> None:
    allow_many_connections()
    config = configuration(workers)
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])
