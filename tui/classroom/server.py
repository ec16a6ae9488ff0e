"""The SSH server. It offers one thing: after the class code and a PIN, the game on a pty."""

import asyncio
import multiprocessing
import time
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection as Pipe
from multiprocessing.process import BaseProcess
from pathlib import Path

import asyncssh
from asyncssh.auth import KbdIntChallenge

from bayes_arcade.core.errors import InputError
from bayes_arcade.tui.classroom import machine, player
from bayes_arcade.tui.classroom.admission import Admission, Refused
from bayes_arcade.tui.classroom.channel import ENVIRONMENT, Channel
from bayes_arcade.tui.classroom.files import open_private_log, write_private
from bayes_arcade.tui.classroom.roster import NAME, SHORTEST_SECRET, Lesson, Roster
from bayes_arcade.tui.visit import Limits

LOGIN_SECONDS = 180  # the teacher is talking while they choose a PIN
MOST_AT_THE_DOOR = 100
GUESSES_A_CONNECTION = 3
LIMITS = Limits(longest_field=500, largest_model=10_000, search_share=0.05)
# Descriptors that must be left before one more is let in, so that those already playing never run out.
SPARE_FOR_A_GAME, SPARE_AT_THE_DOOR = 32, 16


class Classroom:
    """The server, and who is on."""

    def __init__(
        self,
        roster: Roster,
        lesson: Lesson,
        log: Callable[[str], None],
        most_players: int = 100,
        idle: float = 1800,
    ) -> None:
        self.roster, self.lesson, self.log, self.idle = roster, lesson, log, idle
        self.admission = Admission(roster, lesson.code, log)
        self.key = _host_key(roster.folder / "host_key")
        self.playing: dict[str, Channel] = {}
        self.connections: dict[str, asyncssh.SSHServerConnection] = {}
        self.unsaved: set[str] = set()  # students whose latest moves are not on the disk
        self.most_players = most_players
        self._forks = multiprocessing.get_context("forkserver")

    async def open(self, host: str, port: int) -> int:
        """Returns the port, which the system chooses if it is 0."""
        machine.prepare()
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
        self._forks.set_forkserver_preload([f"{__package__}.preload"])
        # One throwaway fork waits out the preload, so that the first student does not.
        first = self._forks.Process(target=int)
        try:
            first.start()
        except (OSError, EOFError) as error:
            raise InputError(f"cannot start the games' process ({error}); is TMPDIR full?") from None
        first.join()
        return self._listener.get_port()

    async def close(self) -> None:
        """Stop listening, and say goodbye to everyone."""
        self._listener.close()
        for channel in list(self.playing.values()):
            channel.dismiss("The class is over.")
        await asyncio.sleep(0.2 if self.connections else 0)  # for the farewells to be sent
        for connection in list(self.connections.values()):
            connection.close()

    def admit(self, channel: Channel) -> bool:
        """Give a student a place, if there is room."""
        if len(self.playing) >= self.most_players:
            return False
        if machine.spare_descriptors() < SPARE_FOR_A_GAME:
            self.log_fault(f"{channel.name} was turned away: too few open files are allowed; raise ulimit -n")
            return False
        self.playing[channel.name] = channel
        self.log(f"{channel.name} joined ({len(self.playing)} on)")
        return True

    def note_saving(self, name: str, *, is_saved: bool) -> None:
        """Record whether a student's latest moves are on the disk."""
        if is_saved == (name in self.unsaved):
            self.unsaved ^= {name}
            self.log(
                f"{name}'s work is being saved again" if is_saved else f"{name}'s work is NOT being saved"
            )

    def log_fault(self, line: str) -> None:
        """Tell the teacher, and keep it in the log."""
        self.log(line)
        with suppress(OSError), open_private_log(self.roster.log_path) as file:
            print(time.strftime("%Y-%m-%d %H:%M:%S"), line, file=file)

    def dismiss_removed(self, names: Container[str]) -> None:
        """A student whose folder is gone would be playing into a file that no longer exists."""
        for name, channel in list(self.playing.items()):
            if name.lower() not in names:
                channel.end("Your teacher has removed you from the class.", 1)

    def release(self, channel: Channel) -> None:
        """Take a student's place back."""
        if self.playing.get(channel.name) is channel:
            del self.playing[channel.name]
            self.log(f"{channel.name} left ({len(self.playing)} on)")

    def replace(self, name: str, connection: asyncssh.SSHServerConnection) -> None:
        """A name has one connection, the newest."""
        if name in self.playing:
            self.playing[name].dismiss("You joined from somewhere else, and the game has moved there.")
        if earlier := self.connections.get(name):
            asyncio.get_running_loop().call_later(0.5, earlier.abort)
        self.connections[name] = connection

    def start_player(self, name: str, terminal: str, environment: dict[str, str]) -> tuple[BaseProcess, Pipe]:
        """The process, and the pipe on which it sends its news. That closes when it ends."""
        hearing, telling = self._forks.Pipe(duplex=False)
        seat = player.Seat(
            student=name,
            assignment=self.lesson.assignment,
            limits=LIMITS,
            terminal=terminal,
            environment=environment,
            store=self.roster.store_path(name),
            log=self.roster.log_path,
        )
        process = self._forks.Process(target=player.play, args=(seat, telling), daemon=True)
        with telling:
            process.start()
        return process, hearing


class Connection(asyncssh.SSHServer):
    """Everything that this does not override, such as forwarding, asyncssh refuses."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom
        self._knows_code = False
        self._guesses = 0
        self._proved = self._name = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        if machine.spare_descriptors() < SPARE_AT_THE_DOOR:
            asyncio.get_running_loop().call_soon(conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._classroom.connections.get(self._name) is self._connection:
            del self._classroom.connections[self._name]

    def begin_auth(self, username: str) -> bool:
        if not NAME.fullmatch(username):
            self._connection.send_auth_banner(
                "A name is 2 to 20 letters, digits, - or _. Join as NAME@host.\r\n"
            )
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> KbdIntChallenge:
        if not NAME.fullmatch(username) or self._guesses >= GUESSES_A_CONNECTION:
            return False
        try:
            return self._challenge(username)
        except Refused:
            return False

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> KbdIntChallenge:
        admission, answers = self._classroom.admission, [*responses, "", ""]
        self._guesses += 1  # and taken back if it is right
        if not NAME.fullmatch(username) or self._guesses > GUESSES_A_CONNECTION:
            return False
        try:
            if not self._knows_code:
                await admission.check_code(answers[0])
                self._knows_code, self._guesses = True, self._guesses - 1
                return self._challenge(username)
            if admission.has_pin(username):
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
        self._classroom.replace(self._name, self._connection)

    def session_requested(self) -> Channel | bool:
        return self._classroom.connections.get(self._name) is self._connection and Channel(
            self._classroom, self._name
        )

    def _challenge(self, name: str) -> KbdIntChallenge:
        if not self._knows_code:
            prompts = [("Class code: ", True)]
        elif self._classroom.admission.has_pin(name):
            prompts = [("Your PIN: ", False)]
        else:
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
