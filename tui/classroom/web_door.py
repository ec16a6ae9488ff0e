"""The door for browsers: a page to join on, and textual-serve's terminal on a websocket."""

import asyncio
import hmac
import secrets
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

import msgspec
from aiohttp import WSMsgType, web

from bayes_arcade.assets import ASSETS
from bayes_arcade.core.errors import InputError
from bayes_arcade.tui.classroom import machine
from bayes_arcade.tui.classroom.admission import LOGIN_SECONDS, MOST_AT_THE_DOOR, Refused
from bayes_arcade.tui.classroom.desk import Desk, Terminal
from bayes_arcade.tui.classroom.roster import NAME_RULE, is_name, key_of
from bayes_arcade.tui.classroom.server import Classroom

TERMINAL = Path(str(files("textual_serve") / "static"))
FILES = {
    "": ASSETS / "web" / "index.html",
    "arcade.js": ASSETS / "web" / "arcade.js",
    "arcade.css": ASSETS / "web" / "arcade.css",
    "terminal.js": TERMINAL / "js" / "textual.js",
    "terminal.css": TERMINAL / "css" / "xterm.css",
    "terminal.ttf": TERMINAL / "fonts" / "RobotoMono-VariableFont_wght.ttf",
}
HEADERS = {
    # The terminal sets styles of its own.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
TOKEN_SECONDS = 365 * 24 * 3600
CONNECTIONS_A_PLAYER = 6  # a browser opens this many while it loads the page
MOST_UNSENT = 2**16  # bytes that may wait for a slow browser
MESSAGE_SECONDS = 0.002  # the least between two from one browser
# How a socket's close tells the page not to try again.
ENDED, NOT_JOINED = 4000, 4001
NOT_PRIVATE = (
    "That name has a PIN, which cannot be sent safely on this connection. "
    "Join with ssh, or ask your teacher to reset it. If this is your first time, choose another name."
)


class Joining(msgspec.Struct, forbid_unknown_fields=True):
    """What the page's form sends."""

    code: str
    name: str
    pin: str | None = None
    again: str = ""


class Size(msgspec.Struct):
    """The browser's terminal."""

    width: int
    height: int


class WebDoor:
    """A student's place is held by a cookie, given for the class code and their name's credential."""

    def __init__(self, classroom: Classroom, public_url: str = "") -> None:
        """`public_url` is where a proxy serves the page."""
        self._classroom, self._public_origin = classroom, _origin_of(public_url) if public_url else ""
        self._joining = 0
        self._playing: set[object] = set()  # the connections that carry a game

    async def open(self, host: str, port: int, tls: ssl.SSLContext | None) -> int:
        """Returns the port, which the system chooses if it is 0."""
        app = web.Application(client_max_size=2**12, middlewares=[_with_headers])
        for name, path in FILES.items():
            app.router.add_get(f"/{name}", partial(_send_file, path))
        app.router.add_post("/join", self._join)
        app.router.add_get("/{mode:screen|lines}/{name}", self._play)
        self._runner = web.AppRunner(app, access_log=None, keepalive_timeout=5, shutdown_timeout=1)
        await self._runner.setup()
        try:
            self._listener = await asyncio.get_running_loop().create_server(
                self._connected, host, port, ssl=tls, backlog=512
            )
        except (OSError, UnicodeError) as error:
            raise InputError(
                f"cannot listen on {host} port {port} ({error}); choose another with --host or --web-port"
            ) from None
        return int(self._listener.sockets[0].getsockname()[1])

    async def close(self) -> None:
        """After the classroom has said its goodbyes."""
        self._listener.close()
        await self._runner.cleanup()

    def _connected(self) -> asyncio.BaseProtocol:
        """A connection that carries no game is dropped in time, so that idle ones cannot fill the door."""
        server, loop = self._runner.server, asyncio.get_running_loop()
        assert server
        is_full = len(server.connections) - len(self._playing) >= CONNECTIONS_A_PLAYER * MOST_AT_THE_DOOR
        if is_full or machine.spare_descriptors() < machine.SPARE_AT_THE_DOOR:
            return _TurnedAway()
        connection = server()
        loop.call_later(LOGIN_SECONDS, self._drop_if_idle, connection)
        return connection

    def _drop_if_idle(self, connection: web.RequestHandler) -> None:
        if connection not in self._playing:
            connection.force_close()

    async def _join(self, request: web.Request) -> web.Response:
        self._check_origin(request)
        if self._joining >= MOST_AT_THE_DOOR:
            return _answer(503, error="Many are joining at once. Try again in a moment.")
        try:
            form = msgspec.json.decode(await request.read(), type=Joining)
        except (msgspec.MsgspecError, UnicodeError):
            return _answer(400, error="That is not the joining form.")
        self._joining += 1
        try:
            return await self._admit(request, form)
        except Refused as refusal:
            return _answer(403, error=str(refusal))
        finally:
            self._joining -= 1

    async def _admit(self, request: web.Request, form: Joining) -> web.Response:
        """The page has no PIN field until it is asked for one, and is asked only on a private connection."""
        admission, name, is_private = self._classroom.admission, form.name.strip(), self._is_private(request)
        if not is_name(name):
            raise Refused(NAME_RULE)
        await admission.check_code(form.code)
        student, token = admission.student(name), self._cookie(request, name)[0]
        if student.pin_hash and not is_private:
            raise Refused(NOT_PRIVATE)
        if student.pin_hash or (is_private and (not student.is_taken or student.accepts_token(token))):
            if form.pin is None:
                return _answer(200, ask="pin" if student.pin_hash else "new pin")
            if student.pin_hash:
                student = await admission.check_pin(name, form.pin)
            else:
                student = await admission.enrol(name, form.pin, form.again, token)
        elif not student.accepts_token(token):
            admission.check_free(name)
        # A token that is right stays, so that an answer lost on the way cannot lock its owner out.
        token = token if student.accepts_token(token) else secrets.token_urlsafe(32)
        admission.keep(student.with_token(token))
        response = _answer(200, name=student.name)
        response.set_cookie(
            self._cookie_name(name),
            f"{token}.{self._proof_of_code(token)}",
            max_age=None if student.pin_hash else TOKEN_SECONDS,  # with no PIN, it is the only way back in
            secure=request.headers["Origin"].startswith("https:"),
            httponly=True,
            samesite="Strict",
        )
        return response

    async def _play(self, request: web.Request) -> web.WebSocketResponse:
        self._check_origin(request)
        socket = web.WebSocketResponse(compress=False, heartbeat=20, max_msg_size=2**16)
        await socket.prepare(request)
        if not (name := self._holder(request)):
            await socket.close(code=NOT_JOINED)
            return socket
        link = _Link(socket)
        desk = Desk(self._classroom, name, link)
        sending = asyncio.create_task(link.send_all(desk))
        self._playing.add(request.protocol)
        try:
            desk.start(_terminal(request))
            async for message in socket:
                if message.type is WSMsgType.TEXT:
                    _hear(desk, message.data)
                await asyncio.sleep(MESSAGE_SECONDS)
        finally:
            self._playing.discard(request.protocol)
            desk.stop()
            link.hang_up("", 0)
            await sending
        return socket

    def _holder(self, request: web.Request) -> str:
        """The student whose cookie this is, if it was given for the class code as it now stands."""
        name = request.match_info["name"]
        token, proof = self._cookie(request, name)
        if is_name(name) and hmac.compare_digest(proof.encode(), self._proof_of_code(token).encode()):
            with suppress(Refused):
                student = self._classroom.admission.student(name)
                return student.name if student.accepts_token(token) else ""
        return ""

    def _cookie(self, request: web.Request, name: str) -> tuple[str, str]:
        value = request.cookies.get(self._cookie_name(name), "")
        token, _, proof = value.partition(".") if value.isascii() else ("", "", "")
        return token, proof

    def _cookie_name(self, name: str) -> str:
        """One for each class and student, since a device may be shared."""
        return f"place-{self._classroom.lesson.signed('cookie', key_of(name))[:16]}"

    def _proof_of_code(self, token: str) -> str:
        lesson = self._classroom.lesson
        return lesson.signed("code", lesson.code.casefold(), token)[:32]

    def _check_origin(self, request: web.Request) -> None:
        origin = request.headers.get("Origin", "").lower()
        if not origin or origin not in (
            self._public_origin,
            *(f"{one}://{request.host.lower()}" for one in ("http", "https")),
        ):
            text = (
                "This page is not the class's own. If it is behind a proxy, the teacher must give --web-url."
            )
            raise web.HTTPForbidden(
                text=msgspec.json.encode({"error": text}).decode(), content_type="application/json"
            )

    def _is_private(self, request: web.Request) -> bool:
        """Whether nobody on the network can read it. The origin has been checked."""
        origin = request.headers["Origin"].lower()
        is_near = machine.is_loopback(request.remote or "")
        if origin.startswith("https:"):
            return request.secure or is_near or origin == self._public_origin
        return is_near and machine.is_loopback(urlsplit(origin).hostname or "")


class _Link:
    """Carries a desk's output to a websocket, as fast as the browser takes it."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket, self._unsent, self._woken = socket, bytearray(), asyncio.Event()
        self._farewell: str | None = None

    @property
    def is_backed_up(self) -> bool:
        return len(self._unsent) > MOST_UNSENT

    def write(self, output: bytes) -> None:
        self._unsent += output
        self._woken.set()

    def hang_up(self, farewell: str, status: int) -> None:
        self._farewell = self._farewell or farewell
        self._woken.set()

    async def send_all(self, desk: Desk) -> None:
        with suppress(ConnectionError):
            while self._unsent or self._farewell is None:
                await self._woken.wait()
                self._woken.clear()
                while self._unsent:
                    output, self._unsent = bytes(self._unsent), bytearray()
                    await self._socket.send_bytes(output)
                desk.resume()
            await self._socket.send_str(msgspec.json.encode(["farewell", self._farewell]).decode())
            await self._socket.close(code=ENDED)


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


def _terminal(request: web.Request) -> Terminal:
    if request.match_info["mode"] == "lines":
        return Terminal()
    width, height = (request.query.get(side, "")[:5] for side in ("width", "height"))
    size = (int(width), int(height)) if width.isdecimal() and height.isdecimal() else (80, 24)
    return Terminal("xterm-256color", size)


def _hear(desk: Desk, message: str) -> None:
    """Anything but keys and a new size is ignored."""
    with suppress(msgspec.MsgspecError):
        match msgspec.json.decode(message, type=tuple[Literal["stdin", "resize"], str | Size]):
            case "stdin", str(text):
                desk.type(text)
            case "resize", Size(width, height):
                desk.resize(width, height)


def _origin_of(url: str) -> str:
    """As a browser sends it."""
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc.removesuffix(':443' if parts.scheme == 'https' else ':80')}"


def _answer(status: int, **fields: str) -> web.Response:
    return web.json_response(fields, status=status)


async def _send_file(path: Path, _request: web.Request) -> web.FileResponse:
    return web.FileResponse(path)


@web.middleware
async def _with_headers(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    response = await handler(request)
    if not response.prepared:
        response.headers.update(HEADERS)
    return response
