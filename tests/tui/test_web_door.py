"""The browsers' door of our own server on loopback, spoken to as its page does."""

import asyncio
import ipaddress
import re
import ssl
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import aiohttp
import asyncssh
import pytest
import segno
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from bayes_arcade.tui.classroom.joining import qr_code
from bayes_arcade.tui.classroom.roster import Roster
from bayes_arcade.tui.classroom.web_door import FILES, NOT_JOINED
from tests.support.classroom import CODE, Browser, Student, connect, serving
from tests.support.driving import PROGRAM

WEB = ("--web", "--web-port", "0")
SCHOOL = "http://teacher.school.test"  # only ever a header


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(
        PROGRAM, tmp_path_factory.mktemp("class"), *WEB, "--assign", "hand:1", "--seed", "maple"
    ) as server:
        yield server


async def is_turned_away(browser, name):
    await browser.play(name)
    await asyncio.wait_for(browser.ended.wait(), 10)
    return browser.socket.close_code == NOT_JOINED


async def test_it_listens_on_loopback_and_serves_its_own_files_alone(server):
    assert server.link.startswith("http://127.0.0.1:") and "Only this computer" in server.banner
    assert "\n".join(qr_code(server.link, draws_dark=False)) in server.banner
    async with Browser(server) as browser:
        for name in FILES:
            async with browser.http.get(server.link + name) as reply:
                assert (
                    reply.status == 200 and "default-src 'self'" in reply.headers["Content-Security-Policy"]
                )
                assert name.endswith(".ttf") or not re.search(
                    r"(src=|href=|url\()\W?(https?:)?//", await reply.text()
                )
        for name in ("lesson.json", "static/js/textual.js", "%2e%2e/pyproject.toml"):
            async with browser.http.get(server.link + name) as reply:
                assert reply.status == 404


def test_the_qr_code_has_the_links_modules():
    rows = qr_code("http://192.0.2.7:8080/", draws_dark=True)
    drawn = [[char in half for char in row[2:-2]] for row in rows[1:] for half in ("▀█", "▄█")]
    modules = [list(map(bool, row)) for row in segno.make_qr("http://192.0.2.7:8080/", error="l").matrix]
    assert drawn[: len(modules)] == modules and not rows[0].strip()


async def test_no_process_starts_before_the_code_is_right_and_guesses_are_slowed(home):
    home.mkdir()
    with serving(PROGRAM, home, *WEB) as server:
        async with Browser(server, SCHOOL) as browser:
            started = time.monotonic()
            for guess in range(6):
                assert "not the class code" in (await browser.join("guesser", f"guess{guess}"))["error"]
            assert time.monotonic() - started >= 1.5
            assert await is_turned_away(browser, "guesser")
        assert not server.players() and not Roster().names()


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "null", ""])
async def test_another_sites_page_can_neither_join_nor_use_a_students_cookie(server, origin):
    async with Browser(server, SCHOOL) as browser:
        await browser.join(name := f"target{len(origin)}")
        browser.headers["Origin"] = origin
        assert "not the class's own" in (await browser.join("other"))["error"]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await browser.play(name)


async def test_a_token_holds_a_name_at_both_doors_until_the_teacher_resets_it(server):
    async with Browser(server, SCHOOL) as owner, Browser(server, SCHOOL) as other, Browser(server) as local:
        assert await owner.join("José.M") == {"name": "José.M"}
        (await owner.play("José.M")).press("\r ")
        await owner.sees("5 spent")
        for browser, pins in ((other, {}), (local, {"pin": "1234", "again": "1234"})):
            assert "in use" in (await browser.join("jose\u0301.m", **pins))["error"]
            assert await is_turned_away(browser, "JOSE.M")
        banners = []
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(server, "jose.m", banners=banners)
        assert "in use" in banners[0] and await owner.join("jose.m") == {"name": "José.M"}
        Roster(server.home / "classroom").reset_pin("JOSÉ.M")
        await other.join("jose.m")
        await (await other.play("jose.m")).sees("5 spent")
        await asyncio.wait_for(owner.ended.wait(), 10)
        assert "somewhere else" in owner.farewell and await is_turned_away(owner, "José.M")
    (cookie,) = other.cookies.values()
    assert cookie["httponly"] and cookie["samesite"] == "Strict"
    assert (
        cookie.value.split(".")[0] not in (server.home / "classroom/students/jose.m/student.json").read_text()
    )


async def test_a_pin_is_neither_asked_for_nor_taken_in_the_clear_and_works_where_it_is_private(server):
    student = await Student.join(server, "both")
    student.press("\r  ")
    await student.sees("10 spent")
    async with Browser(server, SCHOOL) as clear, Browser(server) as local:
        for pins in ({}, {"pin": "1234"}):
            assert "cannot be sent safely" in (await clear.join("both", **pins))["error"]
        assert await local.join("both") == {"ask": "pin"}
        assert "Wrong PIN" in (await local.join("both", pin="4321"))["error"]
        assert await is_turned_away(local, "both")
        await local.join("both", pin="1234")
        await (await local.play("both")).sees("10 spent")
        await student.sees("somewhere else")


async def test_a_certificate_makes_pins_private_and_a_new_code_must_be_typed_again(home, refusal):
    key = ec.generate_private_key(ec.SECP256R1())
    address = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    today, day = datetime.now(UTC), timedelta(1)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "class")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, today - day, today + day)
    pem = serialization.Encoding.PEM
    Path("cert.pem").write_bytes(
        builder.add_extension(address, False).sign(key, hashes.SHA256()).public_bytes(pem)
    )
    Path("key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    assert "--key" in refusal("serve --web --cert cert.pem") and "No such file" in refusal(
        "serve --cert no.pem"
    )
    home.mkdir()
    cookies, trust = {}, ssl.create_default_context(cafile="cert.pem")
    for code, gets_in in ((CODE, True), (CODE, True), ("changed", False)):
        with serving(PROGRAM, home, *WEB, "--cert", "cert.pem", "--key", "key.pem", "--code", code) as server:
            async with Browser(server, ssl=trust) as browser:
                if not cookies:
                    assert server.link.startswith("https:") and await browser.join("ana") == {
                        "ask": "new pin"
                    }
                    await browser.join("ana", pin="1234", again="1234")
                    cookies = browser.cookies
                browser.cookies = cookies
                if gets_in:
                    await (await browser.play("ana")).sees("Start here")
                else:
                    assert await is_turned_away(browser, "ana")
    assert all(cookie["secure"] for cookie in cookies.values())


async def test_behind_a_proxy_with_a_certificate_pins_work(server):
    """Such a proxy passes on the page's https origin, over plain http on loopback."""
    async with Browser(server, SCHOOL.replace("http:", "https:")) as browser:
        assert await browser.join("behind") == {"ask": "new pin"}
        await browser.join("behind", pin="1234", again="1234")
        await (await browser.play("behind")).sees("Today's lesson")
        assert all(cookie["secure"] for cookie in browser.cookies.values())


async def test_the_doors_share_one_limit_and_odd_messages_do_no_harm(home):
    home.mkdir()
    with serving(PROGRAM, home, *WEB, "--max-players", "1") as server:
        async with Browser(server, SCHOOL) as browser:
            await browser.join("first")
            await (await browser.play("first")).sees("Start here")
            await (await Student.join(server, "second")).sees("full")
            for odd in (
                "",
                "[1",
                '["resize", {"width": -5, "height": 1e99}]',
                '["stdin", 5]',
                '["stdin", "\\ud800"]',
            ):
                await browser.socket.send_str(odd)
            await browser.socket.send_str('["resize", {"width": 60, "height": 20}]')
            await browser.sees("60x20")
            browser.press("q")
            await asyncio.wait_for(browser.ended.wait(), 10)
            assert browser.farewell == "Goodbye. Your progress is saved."


async def test_line_mode_comes_through_either_door_with_no_echo_and_no_codes(server):
    async with await connect(server, "reader") as connection:
        said = await connection.run(input="\nask left\r\nask right", timeout=20)
    assert (
        said.exit_status == 0
        and "10 spent" in said.stdout
        and not re.search("[\x1b\r]|^ask", said.stdout, re.MULTILINE)
    )
    async with Browser(server) as browser:
        await browser.join("reader", pin="1234")
        (await browser.play("reader", "lines")).press("\nquit\n")
        await asyncio.wait_for(browser.ended.wait(), 20)
        assert b"10 spent" in browser.raw and b"\x1b" not in browser.raw


def test_a_missing_extra_and_a_wrong_link_are_named(refusal, monkeypatch):
    assert "not a link" in refusal("serve --web-url school.example")
    monkeypatch.setattr("bayes_arcade.tui.cli.teaching.find_spec", lambda name: None)
    assert "pip install '.[web]'" in refusal("serve --web")
