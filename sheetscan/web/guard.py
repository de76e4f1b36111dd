"""Decides whether a request may come in, and as whom, before its body is read."""

import asyncio
import secrets
from dataclasses import dataclass, field
from typing import Literal

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sheetscan.inputs import limits

Role = Literal["player", "organiser"]

LOOPBACK = frozenset({"localhost", "127.0.0.1", "[::1]"})

STALL_SECONDS = 30.0
"""How long a request may go without sending anything more of its body."""

_JSON_BYTES = 1_000_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True)
class Access:
    hosts: frozenset[str] = LOOPBACK
    tokens: dict[Role, str] = field(default_factory=dict)
    """Without tokens the server is on loopback, and whoever reaches it is the organiser."""
    addresses: tuple[str, ...] = ()
    """Those at which phones may reach the server, the likeliest first."""

    def link(self, role: Role, address: str, port: int) -> str:
        return f"http://{address}:{port}/?token={self.tokens[role]}"

    def role_of(self, token: str) -> Role | None:
        for role, secret in self.tokens.items():
            if secrets.compare_digest(token.encode(errors="replace"), secret.encode()):
                return role
        return None if self.tokens else "organiser"


def failure(status: int, code: str, message: str) -> JSONResponse:
    retry = {"Retry-After": "2"} if status == 503 else None
    return JSONResponse({"error": {"code": code, "message": message}}, status, retry)


def require_organiser(request: Request) -> None:
    if request.state.role != "organiser":
        raise HTTPException(403, "Only the organiser's link can do that.")


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        # Cookies ignore ports, and one machine may serve two tournaments.
        cookie = f"sheetscan{(scope.get('server') or ('', ''))[1]}"
        linked = request.query_params.get("token")
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        role = self._access.role_of(linked or bearer or request.cookies.get(cookie, ""))
        upload = request.headers.get("content-type", "").startswith("multipart/form-data")
        most = limits.UPLOAD_BYTES if upload else _JSON_BYTES
        too_large = f"The upload is over {most // 10**6} MB. Send a smaller photo."
        received, complete = 0, False

        async def counted() -> Message:
            nonlocal received, complete
            try:
                message = await asyncio.wait_for(receive(), None if complete else STALL_SECONDS)
            except TimeoutError:
                raise HTTPException(400, "The upload stalled. Send it again.") from None
            complete = not message.get("more_body")
            received += len(message.get("body", b""))
            if received > most:  # a chunked upload states no length
                raise HTTPException(413, too_large)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if linked and role and self._access.tokens:
                    token = self._access.tokens[role]
                    headers.append(
                        "Set-Cookie", f"{cookie}={token}; Path=/; HttpOnly; SameSite=Lax"
                    )
            await send(message)

        app = self._app
        length = request.headers.get("content-length", "")
        if foreign := self._foreign(request):
            app = failure(403, "forbidden", foreign)
        elif role is None:
            app = failure(401, "forbidden", "Scan the QR code that sheetscan shows, to get in.")
        elif length.isdecimal() and float(length) > most:
            app = failure(413, "too-large", too_large)
        request.state.role = role
        await app(scope, counted, with_headers)

    def _foreign(self, request: Request) -> str | None:
        """Another site's page must not use the server, directly or by rebinding its own name."""
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdecimal() else host) not in self._access.hosts:
            return "Open the address that sheetscan shows; this host name is not served."
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "Requests from other sites are refused."
        return None
