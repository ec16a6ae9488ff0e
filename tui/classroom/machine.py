"""What the server needs of its machine: the folder to itself, enough descriptors, and a safe start."""

import fcntl
import ipaddress
import os
import resource
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.wording import printable
from bayes_arcade.tui.classroom.files import make_private_folder

WANTED_DESCRIPTORS = (2**14, 10_240, 2**12)  # macOS allows no more than the second, whatever it claims
# Descriptors that must be left before one more is let in, so that those already playing never run out.
SPARE_FOR_A_GAME, SPARE_AT_THE_DOOR = 32, 16
# However busy the players are, the server gets to pass their keys along. One who holds a key comes last.
PLAYING, HOLDING = 5, 19  # niceness
REST = 4  # times as long as a turn took
# So that glibc gives back what the coach has finished with, and keeps no heap for each thread.
THRIFTY_MALLOC = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": str(2**16)}
LONGEST_SOCKET_FOLDER = 60  # a socket's whole path must fit in about a hundred bytes


@contextmanager
def only_server(folder: Path) -> Iterator[None]:
    """The lock goes with the process, however that ends."""
    try:
        make_private_folder(folder)
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise InputError(f"cannot use {printable(str(folder))} ({error.strerror})") from None
    try:
        with suppress(OSError):  # some network disks have no locks
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(
                    f"a class is already being served from {printable(str(folder))}. "
                    "Stop that server, or give this one its own BAYES_ARCADE_HOME."
                ) from None
        yield
    finally:
        os.close(descriptor)


@contextmanager
def turn(path: Path) -> Iterator[None]:
    """One process at a time, with a rest after each, so that a whole class takes only a part of one core."""
    descriptor = -1
    with suppress(OSError):  # with no lock to be had, there is only no queue
        descriptor = os.open(path, os.O_RDONLY)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
    started = time.thread_time()
    try:
        yield
    finally:
        if descriptor >= 0:
            threading.Timer(REST * (time.thread_time() - started), os.close, [descriptor]).start()


def rank(pid: int, niceness: int) -> bool:
    """Set a player's share of the processors, and say whether that needs no second try.

    Linux shares them between sessions first, and each player has their own. Unlike a process's niceness, a
    session's can be lowered again.
    """
    try:
        Path(f"/proc/{pid}/autogroup").write_text(str(niceness))
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True


def prepare() -> None:
    """Call before the fork server starts, since it inherits all this."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in WANTED_DESCRIPTORS:
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
            break
    # It starts as `python -c`, which would import modules from the working folder.
    os.environ["PYTHONSAFEPATH"] = "1"
    os.environ.update(THRIFTY_MALLOC)
    with suppress(FileNotFoundError):
        if len(os.fsencode(tempfile.gettempdir())) > LONGEST_SOCKET_FOLDER:
            tempfile.tempdir = "/tmp"


def spare_descriptors() -> int:
    """How many more files and sockets this process may open."""
    try:
        used = len(os.listdir("/dev/fd"))  # noqa: PTH208, which is ten times slower
    except OSError:
        return 0
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0] - used


def is_loopback(host: str) -> bool:
    """Whether a name or an address is this computer's alone."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def limit_memory(most: int) -> None:
    """As far as the system lets us: its own limit may be lower, and macOS takes none."""
    limits = [
        most,
        *(limit for limit in resource.getrlimit(resource.RLIMIT_AS) if limit != resource.RLIM_INFINITY),
    ]
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_AS, (min(limits), min(limits)))
