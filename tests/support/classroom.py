"""Our own `serve` on loopback, and students who join it."""

import asyncio
import json
import os
import re
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
import asyncssh
import pyte

CODE = "test-code"


class Server:
    def __init__(self, process, port, banner, home):
        self.process, self.port, self.banner, self.home = process, port, banner, home

    @property
    def link(self):
        return re.search(r"Or open: +(\S+)", self.banner)[1]

    def family(self):
        """The server and every process below it."""
        found = [self.process.pid]
        for pid in found:
            with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
                for children in Path(f"/proc/{pid}/task").glob("*/children"):
                    found += map(int, children.read_text().split())
        return found

    def players(self):
        leaders = []
        for pid in self.family()[1:]:
            with suppress(ProcessLookupError):
                if os.getsid(pid) == pid:
                    leaders.append(pid)
        return leaders


@contextmanager
def serving(program, home, *options):
    log = Path(home) / "serve.log"
    with log.open("w") as output:
        command = [*program, "serve", "--port", "0", "--code", CODE, *options]
        environment = {**os.environ, "BAYES_ARCADE_HOME": str(home)}
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=environment
        )
    try:
        deadline = time.monotonic() + 60
        while "Lesson:" not in (banner := log.read_text()):
            assert process.poll() is None and time.monotonic() < deadline, banner
            time.sleep(0.05)
        yield Server(process, int(re.search(r"-p (\d+)", banner)[1]), banner, Path(home))
    finally:
        process.terminate()
        process.wait(20)


class Answers(asyncssh.SSHClient):
    def __init__(self, code, pin, banners):
        self.code, self.pin, self.banners = code, pin, banners

    def kbdint_auth_requested(self):
        return ""

    def kbdint_challenge_received(self, name, instructions, lang, prompts):
        return [self.pin if "PIN" in prompt else self.code for prompt, _ in prompts]

    def auth_banner_received(self, msg, lang):
        self.banners.append(msg)


async def connect(server, name, pin="1234", code=CODE, banners=None, **options):
    return await asyncssh.connect(
        "127.0.0.1",
        server.port,
        username=name,
        client_factory=lambda: Answers(code, pin, [] if banners is None else banners),
        known_hosts=None,
        client_keys=None,
        config=None,
        preferred_auth="keyboard-interactive",
        **{"agent_path": None, **options},
    )


class Viewer:
    """What a student has been sent, as their terminal shows it."""

    def __init__(self, size=(80, 24)):
        self.screen = pyte.Screen(*size)
        self.raw, self._shown, self._stream = bytearray(), 0, pyte.ByteStream(self.screen)
        self.arrived, self.ended = time.perf_counter(), asyncio.Event()
        self.first = None  # when output first came, since this was last cleared

    def data_received(self, data, datatype=None):
        self.raw += data
        self.arrived = time.perf_counter()
        self.first = self.first or self.arrived

    @property
    def text(self):
        self._stream.feed(bytes(self.raw[self._shown :]))
        self._shown = len(self.raw)
        return "\n".join(self.screen.display)

    async def sees(self, needle, timeout=20):
        deadline = time.monotonic() + timeout
        while needle not in self.text:
            assert time.monotonic() < deadline, f"{needle!r} never appeared:\n{self.text}"
            await asyncio.sleep(0.02)


class Student(Viewer, asyncssh.SSHClientSession):
    @classmethod
    async def join(cls, server, name, **options):
        return await cls.shell(await connect(server, name), **options)

    @classmethod
    async def shell(cls, connection, size=(80, 24), term="xterm-256color", env=()):
        student = cls(size)
        student.connection = connection
        student.channel, _ = await connection.create_session(
            lambda: student, term_type=term, term_size=size, encoding=None, env=dict(env), send_env=[]
        )
        return student

    def connection_lost(self, exc):
        self.ended.set()

    def press(self, keys):
        self.channel.write(keys if isinstance(keys, bytes) else keys.encode())


class Browser(Viewer):
    """Speaks as the page does. With `site`, its address bar shows that, as across a school's network."""

    def __init__(self, server, site=None, **connecting):
        super().__init__()
        self.link, self.cookies, self.farewell = server.link, {}, ""
        self.headers = {"Origin": (site or server.link).rstrip("/")}
        self.headers["Host"] = self.headers["Origin"].partition("//")[2]
        connector = aiohttp.TCPConnector(**connecting)
        self.http = aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.http.close()

    async def join(self, name, code=CODE, **pins):
        form = {"code": code, "name": name, **pins}
        async with self.http.post(f"{self.link}join", json=form, headers=self._sent()) as reply:
            self.cookies |= reply.cookies
            return await reply.json()

    async def play(self, name, mode="screen"):
        self.ended.clear()
        self.socket = await self.http.ws_connect(
            f"{self.link}{mode}/{name}?width=80&height=24", headers=self._sent()
        )
        self._listening = asyncio.create_task(self._listen())
        return self

    def press(self, keys):
        self._sending = asyncio.ensure_future(self.socket.send_str(json.dumps(["stdin", keys])))

    def _sent(self):
        return {
            **self.headers,
            "Cookie": "; ".join(f"{name}={one.value}" for name, one in self.cookies.items()),
        }

    async def _listen(self):
        async for message in self.socket:
            if isinstance(message.data, bytes):
                self.data_received(message.data)
            else:
                self.farewell = json.loads(message.data)[1]
        self.ended.set()
