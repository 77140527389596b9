"""Who may talk to the viewer: its own page, and no other site that the user has open."""

import ipaddress
import socket

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _is_ours(name: str, listening: str, loopback: bool) -> bool:
    """A foreign name is how DNS rebinding gets in. An address cannot be rebound."""
    try:
        return ipaddress.ip_address(name).is_loopback or not loopback
    except ValueError:
        return name in ("localhost", listening.lower()) or (not loopback and name == socket.gethostname().lower())


def own_page_only(listening: str) -> Middleware:
    loopback = ipaddress.ip_address(socket.gethostbyname(listening)).is_loopback

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            name = request.url.host or ""
        except ValueError:
            name = ""
        if not _is_ours(name, listening, loopback):
            raise web.HTTPForbidden(text="The viewer does not answer under this host name.")
        if request.headers.get("Origin", own := f"http://{request.host}") != own:
            raise web.HTTPForbidden(text="The viewer answers only its own page.")
        return await handler(request)

    return check


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
