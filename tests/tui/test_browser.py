"""The class in real Chromium, by keyboard and by touch, directly and through a proxy of our own."""

import asyncio
import io
import os
import shutil
import socket
import time
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.async_api import async_playwright, expect

from tests.support.classroom import CODE, Viewer, serving
from tests.support.driving import PROGRAM

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="no browser: put Chromium on PATH, or its path in CHROMIUM"
)
# The name is our own server's, and to the browser it is somewhere on a school's network.
FLAGS = [
    "--host-resolver-rules=MAP school.test 127.0.0.1",
    "--disable-background-networking",
    "--no-proxy-server",
]
DEVICES = {"phone": (844, 390), "phone with its bars": (667, 320), "tablet": (820, 1180)}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(
        PROGRAM, tmp_path_factory.mktemp("class"), "--web", "--web-port", "0", "--assign", "brunch:1"
    ) as server:
        yield server


class Tab:
    """A page, with what its terminal has been sent: that is drawn on a canvas, and has no text to read."""

    def __init__(self, page):
        self.page, self.viewer, self.requests, self.errors = page, Viewer(), [], []
        page.on("request", lambda request: self.requests.append(request))
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("websocket", self._watch)

    async def join(self, link, name):
        await self.page.goto(link)
        await self.page.get_by_label("Class code").fill(CODE)
        await self.page.get_by_label("Your name").fill(name)

    async def sees(self, needle):
        deadline = time.monotonic() + 20
        while needle not in self.viewer.text:
            assert time.monotonic() < deadline, f"{needle!r} never appeared:\n{self.viewer.text}"
            await asyncio.sleep(0.05)

    async def place_of(self, text):
        y, line = next((y, line) for y, line in enumerate(self.viewer.text.splitlines()) if text in line)
        box, screen = await self.page.locator(".xterm-screen").bounding_box(), self.viewer.screen
        x = line.index(text) + len(text) / 2
        return box["x"] + x * box["width"] / screen.columns, box["y"] + (y + 0.5) * box[
            "height"
        ] / screen.lines

    def _watch(self, websocket):
        query = dict(pair.split("=") for pair in urlsplit(websocket.url).query.split("&") if pair)
        self.viewer = viewer = Viewer((int(query.get("width", 80)), int(query.get("height", 24))))
        websocket.on("framereceived", lambda data: isinstance(data, bytes) and viewer.data_received(data))


@asynccontextmanager
async def opened(**device):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        tab = Tab(await (await browser.new_context(**device)).new_page())
        yield tab
        assert not tab.errors
        assert len({urlsplit(request.url).netloc for request in tab.requests}) == 1
        await browser.close()


async def test_by_keyboard_with_a_pin_through_a_reload_and_a_goodbye(server):
    async with opened(viewport={"width": 1366, "height": 700}) as tab:
        page = tab.page
        await page.goto(f"{server.link}?ping=x&delay=1")
        await expect(page.get_by_label("Class code")).to_be_focused()
        await page.keyboard.type("wrong")
        await page.keyboard.press("Tab")
        await page.keyboard.type("zoë.b\n")
        await expect(page.get_by_role("alert").first).to_contain_text("not the class code")
        await page.get_by_label("Class code").fill(CODE)
        await page.keyboard.press("Enter")
        await expect(page.get_by_label("Choose a PIN")).to_be_focused()
        await page.keyboard.type("1234")
        await page.keyboard.press("Tab")
        await page.keyboard.type("1234\n")
        await tab.sees("Today's lesson")
        await page.keyboard.type("\n70\n")
        await tab.sees("next round")
        assert len(Image.open(io.BytesIO(await page.screenshot())).getcolors(2**20)) > 50
        tab.viewer = Viewer()
        await page.reload()
        await tab.sees("next round")
        await page.keyboard.type("q")
        await expect(page.get_by_role("dialog")).to_contain_text("Your progress is saved")
        await page.get_by_text("Join as someone else").click()
        await expect(page.get_by_label("Class code")).to_be_visible()


@pytest.mark.parametrize("device", DEVICES)
async def test_by_touch_alone_on_a_plain_network(server, device):
    width, height = DEVICES[device]
    screen = {"viewport": {"width": width, "height": height}, "device_scale_factor": 2}
    async with opened(has_touch=True, is_mobile=True, **screen) as tab:
        page = tab.page
        await tab.join(server.link.replace("127.0.0.1", "school.test"), f"touch{width}")
        await page.get_by_role("button", name="Join").tap()
        await tab.sees("Today's lesson")
        assert tab.viewer.screen.columns >= 80 and tab.viewer.screen.lines >= 24
        await page.touchscreen.tap(*await tab.place_of("Today's lesson"))
        await tab.sees("How likely")
        for key in ("7", "delete", "2", "5", "enter"):
            await page.get_by_role("button", name=key, exact=True).tap()
        await tab.sees("said 25%")
        await page.touchscreen.tap(*await tab.place_of("next round"))
        await tab.sees("round 2/8")
        await tab.sees("100%")
        (x, y), touches = await tab.place_of("0% ─"), await page.context.new_cdp_session(page)
        for kind, places in (("Start", [x + 60]), ("Move", [x + 120]), ("Move", [width - 1]), ("End", [])):
            points = [{"x": place, "y": y} for place in places]
            await touches.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        await page.get_by_role("button", name="enter", exact=True).tap()
        await tab.sees("said 100%")
        assert not any("pin" in (request.post_data or "") for request in tab.requests)


async def test_line_mode_is_a_page_that_a_screen_reader_can_follow(server):
    async with opened() as tab:
        await tab.join(server.link.replace("127.0.0.1", "school.test"), "listener")
        await tab.page.get_by_label("screen readers").check()
        await tab.page.get_by_role("button", name="Join").click()
        await expect(tab.page.get_by_role("log")).to_contain_text("Press enter", timeout=20_000)
        await expect(tab.page.get_by_label("Your answer")).to_be_focused()
        await tab.page.keyboard.type("\n<b>x</b>\n")
        await expect(tab.page.get_by_role("log")).to_contain_text('Error: "<b>x</b>"', timeout=20_000)


async def test_behind_a_proxy_under_a_path_a_dropped_connection_resumes(home):
    carried = []

    async def carry(source, sink):
        with suppress(ConnectionError):
            while data := await source.read(2**16):
                sink.write(
                    data.replace(b" /arcade/", b" /", 1).replace(b"Host: school.test", b"Host: inside")
                )
        sink.close()

    async def proxy(reader, writer):
        inner_reader, inner_writer = await asyncio.open_connection("127.0.0.1", inner)
        carried.append(writer)
        await asyncio.gather(carry(reader, inner_writer), carry(inner_reader, writer))

    with socket.create_server(("127.0.0.1", 0)) as spare:
        inner = spare.getsockname()[1]
    home.mkdir()
    listener = await asyncio.start_server(proxy, "127.0.0.1", 0)
    link = f"http://school.test:{listener.sockets[0].getsockname()[1]}/arcade"
    with serving(
        PROGRAM, home, "--web-port", str(inner), "--web-url", link, "--assign", "hand:1", "--seed", "maple"
    ) as server:
        async with opened() as tab:
            await tab.join(server.link, "proxied")
            await tab.page.keyboard.press("Enter")
            await tab.sees("Today's lesson")
            await tab.page.keyboard.type("\n ")
            await tab.sees("5 spent")
            first = tab.viewer
            for writer in carried:
                writer.transport.abort()
            async with asyncio.timeout(20):
                while tab.viewer is first:
                    await asyncio.sleep(0.05)
            await tab.sees("5 spent")
    listener.close()
