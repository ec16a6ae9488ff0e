"""The door for ssh. It offers one thing: after the class code and a PIN, the game."""

import asyncio
import codecs
from collections.abc import Sequence
from pathlib import Path

import asyncssh
from asyncssh.auth import KbdIntChallenge

from bayes_arcade.core.errors import InputError
from bayes_arcade.tui.classroom import machine
from bayes_arcade.tui.classroom.admission import LOGIN_SECONDS, MOST_AT_THE_DOOR, Refused
from bayes_arcade.tui.classroom.desk import ENVIRONMENT, Desk, Terminal
from bayes_arcade.tui.classroom.files import write_private
from bayes_arcade.tui.classroom.roster import NAME_RULE, SHORTEST_SECRET, is_name
from bayes_arcade.tui.classroom.server import Classroom

GUESSES_A_CONNECTION = 3
LINE_MODE = "Using a screen reader? Join with ssh -T, and play line by line."


class SshDoor:
    """A name has one connection, the newest."""

    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self.key = _host_key(classroom.roster.folder / "host_key")
        self.connections: dict[str, asyncssh.SSHServerConnection] = {}

    async def open(self, host: str, port: int) -> int:
        """Returns the port, which the system chooses if it is 0."""
        try:
            self._listener = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Connection(self),
                server_host_keys=[self.key],
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                accept_env=ENVIRONMENT,
                max_sessions=1,
                max_startups=MOST_AT_THE_DOOR,
                login_timeout=LOGIN_SECONDS,
                keepalive_interval=15,
                keepalive_count_max=3,
                compression_algs=None,
            )
        except (OSError, UnicodeError) as error:
            raise InputError(
                f"cannot listen on {host} port {port} ({error}); choose another with --host or --port"
            ) from None
        return self._listener.get_port()

    async def close(self) -> None:
        """After the classroom has said its goodbyes."""
        self._listener.close()
        for connection in list(self.connections.values()):
            connection.close()


class Channel(asyncssh.SSHServerSession[bytes]):
    """Only a shell is accepted. With no pty, it is line mode."""

    def __init__(self, classroom: Classroom, name: str) -> None:
        self._desk, self._term = Desk(classroom, name, self), ""
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self.is_backed_up = False

    def connection_made(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = channel

    def pty_requested(self, term_type: str, term_size: object, term_modes: object) -> bool:
        self._term = term_type or "dumb"
        return True

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self._desk.start(
            Terminal(self._term, self._channel.get_terminal_size()[:2], self._channel.get_environment())
        )

    def terminal_size_changed(self, width: int, height: int, pixwidth: int = 0, pixheight: int = 0) -> None:
        self._desk.resize(width, height)

    def data_received(self, data: bytes, datatype: object) -> None:
        self._desk.type(self._decode(data))

    def eof_received(self) -> bool:
        self._desk.end_input()
        return True

    def pause_writing(self) -> None:
        self.is_backed_up = True

    def resume_writing(self) -> None:
        self.is_backed_up = False
        self._desk.resume()

    def connection_lost(self, exc: Exception | None) -> None:
        self._desk.stop()

    def write(self, output: bytes) -> None:
        """Send the game's output."""
        if not self._channel.is_closing():
            self._channel.write(output)

    def hang_up(self, farewell: str, status: int) -> None:
        """Say why, and close."""
        self.write(farewell.encode() + (b"\r\n" if self._term else b"\n"))
        if not self._channel.is_closing():
            self._channel.exit(status)


class Connection(asyncssh.SSHServer):
    """Everything that this does not override, such as forwarding, asyncssh refuses."""

    def __init__(self, door: SshDoor) -> None:
        self._door, self._classroom = door, door.classroom
        self._knows_code = False
        self._guesses = 0
        self._proved = self._name = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        if machine.spare_descriptors() < machine.SPARE_AT_THE_DOOR:
            asyncio.get_running_loop().call_soon(conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._door.connections.get(self._name) is self._connection:
            del self._door.connections[self._name]

    def begin_auth(self, username: str) -> bool:
        if not is_name(username):
            self._connection.send_auth_banner(f"{NAME_RULE} Join as NAME@host.\r\n")
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> KbdIntChallenge:
        if not is_name(username) or self._guesses >= GUESSES_A_CONNECTION:
            return False
        try:
            return self._challenge(username)
        except Refused as refusal:
            self._connection.send_auth_banner(f"{refusal}\r\n")
            return False

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> KbdIntChallenge:
        admission, answers = self._classroom.admission, [*responses, "", ""]
        self._guesses += 1  # and taken back if it is right
        if not is_name(username) or self._guesses > GUESSES_A_CONNECTION:
            return False
        try:
            if not self._knows_code:
                await admission.check_code(answers[0])
                self._knows_code, self._guesses = True, self._guesses - 1
                return self._challenge(username)
            if admission.student(username).pin_hash:
                await admission.check_pin(username, answers[0])
            else:
                await admission.enrol(username, answers[0], answers[1])
        except Refused as refusal:
            self._connection.send_auth_banner(f"{refusal}\r\n")
            return False
        self._proved = username
        return True

    def auth_completed(self) -> None:
        student = self._classroom.roster.student(self._proved)
        self._name = student.name if student else self._proved
        if earlier := self._door.connections.get(self._name):
            asyncio.get_running_loop().call_later(0.5, earlier.abort)
        self._door.connections[self._name] = self._connection

    def session_requested(self) -> Channel | bool:
        return self._door.connections.get(self._name) is self._connection and Channel(
            self._classroom, self._name
        )

    def _challenge(self, name: str) -> KbdIntChallenge:
        if not self._knows_code:
            return (
                "",
                f"Joining as {name}. Not you? Join as NAME@host.\n{LINE_MODE}",
                "en",
                [("Class code: ", True)],
            )
        if self._classroom.admission.student(name).pin_hash:
            prompts = [("Your PIN: ", False)]
        else:
            self._classroom.admission.check_free(name)
            prompts = [
                (f"Choose a PIN ({SHORTEST_SECRET} characters or more): ", False),
                ("The same PIN again: ", False),
            ]
        return "", "", "en", prompts


def _host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        raise InputError(
            f"cannot read the host key {path} ({error}); restore it, or move it away to make a new one"
        ) from None
