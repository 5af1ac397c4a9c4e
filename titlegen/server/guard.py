"""What every request must pass before it is read, and the headers of every answer."""

import ipaddress
import secrets
from collections.abc import Collection
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from titlegen.data import limits
from titlegen.server.replies import FAULT, Reply, refusal, report_fault

FILE_BYTES = limits.DOCUMENT_BYTES
JSON_BYTES = 20_000_000
_FILE_ROUTES = ("/api/parts", "/api/table")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Access:
    """Who may ask. By default, whoever calls this machine by a loopback name."""

    names: Collection[str] = ()
    """Its other names, in lower case."""
    token: str | None = None

    def knows(self, host: str) -> bool:
        """A web page can point its own name at this machine, but can't borrow an address."""
        is_bracketed = host.startswith("[")
        name = host[1:].partition("]")[0] if is_bracketed else host.partition(":")[0].lower()
        try:
            return ipaddress.ip_address(name).is_loopback or self.token is not None
        except ValueError:
            return name == "localhost" or name in self.names

    def admits(self, request: Request) -> bool:
        if self.token is None or request.scope["path"].startswith("/page/"):
            return True
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        given = request.query_params.get("token", bearer)
        return secrets.compare_digest(given.encode(), self.token.encode())


@dataclass
class Guard:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        has_begun = False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun = True
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            answer = self._refusal(Request(scope)) or self.app
            await answer(scope, receive, send_with_headers)
        except Exception as error:
            report_fault(error)
            if not has_begun:
                await refusal(500, FAULT)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Reply | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self.access.knows(host):
            return refusal(403, "the Host header names another machine")
        if origin not in (None, f"http://{host}", f"https://{host}"):
            return refusal(403, "pages from elsewhere may not use this server")
        if not self.access.admits(request):
            message = "the token is missing or wrong; use the address that titlegen serve printed"
            return refusal(401, message, **{"WWW-Authenticate": "Bearer"})
        if "transfer-encoding" in request.headers:
            return refusal(411, "the request must give its Content-Length")
        most = FILE_BYTES if request.scope["path"] in _FILE_ROUTES else JSON_BYTES
        if int(request.headers.get("content-length", 0)) > most:
            return refusal(413, f"the upload is over {most // 10**6} MB; use titlegen predict")
        return None
