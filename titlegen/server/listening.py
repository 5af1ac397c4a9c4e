"""The server's socket, its address, and who may use it."""

import errno
import ipaddress
import os
import secrets
import socket
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlencode

import uvicorn
from starlette.types import ASGIApp

from titlegen.errors import InputError
from titlegen.server.guard import Access

USUAL_PORT = 8642


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    address: str
    access: Access

    @classmethod
    def open(cls, host: str, port: int | None) -> Self:
        """With no `port`, on the usual one, or any other if that is taken."""
        try:
            family, *_, place = socket.getaddrinfo(
                host, USUAL_PORT if port is None else port, type=socket.SOCK_STREAM
            )[0]
            bound = socket.create_server(place, family=family)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise InputError(f"can't listen on {host!r}: {error}") from None
            if port is None:
                return cls.open(host, 0)
            raise InputError(f"port {port} is in use; --port 0 picks a free one") from None
        # Otherwise an answer's body would wait 40 ms for its headers to be acknowledged.
        bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return cls(bound, *address_and_access(host, *bound.getsockname()[:2]))

    def server(self, app: ASGIApp) -> uvicorn.Server:
        return uvicorn.Server(
            uvicorn.Config(
                app,
                log_config=None,
                access_log=False,
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=1,
            )
        )


def address_and_access(host: str, ip: str, port: int) -> tuple[str, Access]:
    """Other machines can reach any `ip` but a loopback one, so there a token is needed."""
    bound, machine = ipaddress.ip_address(ip), socket.gethostname()
    token = os.environ.get("TITLEGEN_TOKEN") or None
    names = {host.lower()}
    if not bound.is_loopback:
        token = token or secrets.token_urlsafe()
        names.add(machine.lower())
    name = machine if bound.is_unspecified else f"[{host}]" if ":" in host else host
    query = f"?{urlencode({'token': token})}" if token else ""
    return f"http://{name}:{port}/{query}", Access(names, token)
