"""How students are told to join: the addresses, and a QR code of the link."""

import socket
from contextlib import suppress
from typing import NamedTuple

from bayes_arcade.tui.classroom.machine import is_loopback

EVERYWHERE = ("0.0.0.0", "::", "")
QUIET_ZONE = 2  # modules


class Invitation(NamedTuple):
    """All that a student needs."""

    host: str  # as it is listened on
    ssh_port: int
    code: str
    fingerprint: str
    link: str = ""

    @property
    def lines(self) -> list[str]:
        """For the top of the board, and the log."""
        name = socket.gethostname() if self.host in EVERYWHERE else self.host
        lines = [
            f"Join with:  ssh -p {self.ssh_port} NAME@{name}",
            *([f"Or open:    {self.link}"] if self.link else []),
            f"Class code: {self.code}",
            f"Host key:   {self.fingerprint}",
        ]
        if is_loopback(self.host) and (
            not self.link or self.link.partition("//")[2].startswith(_in_url(self.host))
        ):
            lines.append("Only this computer can join. To open it to the room, add --host 0.0.0.0")
        return lines


def link_to(host: str, port: int, *, is_secure: bool) -> str:
    """Where a browser finds the class. A phone seldom knows a computer's name, so it gets an address."""
    if host in EVERYWHERE:
        host = socket.gethostname()
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # which picks a route, and sends nothing
            host = probe.getsockname()[0]
    return f"{'https' if is_secure else 'http'}://{_in_url(host)}:{port}/"


def qr_code(link: str, *, draws_dark: bool) -> list[str]:
    """Two modules to a cell. Its blocks are the dark modules or, on a dark screen, the light ones."""
    import segno

    modules = segno.make(link, error="l", micro=False).matrix_iter(border=QUIET_ZONE)
    rows = [[bool(module) == draws_dark for module in row] for row in modules]
    rows.append([not draws_dark] * len(rows))
    return [
        "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(*pair))
        for pair in zip(rows[::2], rows[1::2])
    ]


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
