"""Takes the path of `TABLETALLY_URL` off each request. Django puts it back into every link."""

from .types import App, Message, Receive, Send

OUTSIDE = "This site is under {}/. A proxy must pass the whole path on.\n"


def under(base_path: str, app: App) -> App:
    async def stripping(scope: Message, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if path.startswith(f"{base_path}/"):
            await app({**scope, "path": path.removeprefix(base_path)}, receive, send)
        elif scope["type"] != "http" or path == "/healthz":
            await app(scope, receive, send)
        else:
            # Sending every other path on would loop behind a proxy that cuts the path off.
            await _point_to(base_path, 301 if path == base_path else 404, send)

    return stripping if base_path else app


async def _point_to(base_path: str, status: int, send: Send) -> None:
    headers = [(b"content-type", b"text/plain"), (b"location", f"{base_path}/".encode())]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": OUTSIDE.format(base_path).encode()})
