"""The SSH server. It offers one thing: after the class code and a PIN, the game on a pty."""

import asyncio
import multiprocessing
from collections.abc import Callable, Sequence
from multiprocessing.process import BaseProcess
from pathlib import Path

import asyncssh
from asyncssh.auth import KbdIntChallenge

from bayes_arcade.core.errors import InputError
from bayes_arcade.tui.arcade import Visit
from bayes_arcade.tui.classroom import player
from bayes_arcade.tui.classroom.door import Door, Refused
from bayes_arcade.tui.classroom.roster import NAME, SHORTEST_SECRET, Lesson, Roster, write_private
from bayes_arcade.tui.classroom.session import ENVIRONMENT, Session

LOGIN_SECONDS = 180  # the teacher is talking while they choose a PIN
MOST_AT_THE_DOOR = 100
GUESSES_A_CONNECTION = 3
LONGEST_FIELD = 500
LARGEST_MODEL = 10_000
SEARCH_SHARE = 0.05


class Classroom:
    def __init__(
        self,
        roster: Roster,
        lesson: Lesson,
        log: Callable[[str], None],
        most_players: int = 100,
        idle: float = 1800,
    ) -> None:
        self.roster, self.lesson, self.log, self.idle = roster, lesson, log, idle
        self.door = Door(roster, lesson.code, log)
        self.key = _host_key(roster.folder / "host_key")
        self.playing: dict[str, Session] = {}
        self.connections: dict[str, asyncssh.SSHServerConnection] = {}
        self.most_players = most_players
        self._forks = multiprocessing.get_context("forkserver")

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
        self._forks.set_forkserver_preload([f"{__package__}.preload"])
        # One throwaway fork waits out the preload, so that the first student does not.
        first = self._forks.Process(target=int)
        first.start()
        first.join()
        return self._listener.get_port()

    async def close(self) -> None:
        self._listener.close()
        for session in list(self.playing.values()):
            session.end("The class is over. Your progress is saved.")
        await asyncio.sleep(0.2 if self.connections else 0)  # for the farewells to be sent
        for connection in list(self.connections.values()):
            connection.close()

    def admit(self, session: Session) -> bool:
        if len(self.playing) >= self.most_players:
            return False
        self.playing[session.name] = session
        self.log(f"{session.name} joined ({len(self.playing)} on)")
        return True

    def release(self, session: Session) -> None:
        if self.playing.get(session.name) is session:
            del self.playing[session.name]
            self.log(f"{session.name} left ({len(self.playing)} on)")

    def replace(self, name: str, connection: asyncssh.SSHServerConnection) -> None:
        """A name has one connection, the newest."""
        if name in self.playing:
            self.playing[name].end("You joined from somewhere else, and the game has moved there.")
        if earlier := self.connections.get(name):
            asyncio.get_running_loop().call_later(0.5, earlier.abort)
        self.connections[name] = connection

    def start_player(self, name: str, terminal: str, environment: dict[str, str]) -> BaseProcess:
        visit = Visit(
            name, self.lesson.assigned, self.lesson.seed, LONGEST_FIELD, LARGEST_MODEL, SEARCH_SHARE
        )
        arguments = (terminal, environment, visit, self.roster.store_path(name), self.roster.log_path)
        process = self._forks.Process(target=player.play, args=arguments, daemon=True)
        process.start()
        return process


class Connection(asyncssh.SSHServer):
    """Everything that this does not override, such as forwarding, asyncssh refuses."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom
        self._knows_code = False
        self._guesses = 0
        self._proved = self._name = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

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
        door, answers = self._classroom.door, [*responses, "", ""]
        self._guesses += 1  # and taken back if it is right
        if not NAME.fullmatch(username) or self._guesses > GUESSES_A_CONNECTION:
            return False
        try:
            if not self._knows_code:
                await door.check_code(answers[0])
                self._knows_code, self._guesses = True, self._guesses - 1
                return self._challenge(username)
            if door.has_pin(username):
                await door.check_pin(username, answers[0])
            else:
                await door.enrol(username, answers[0], answers[1])
        except Refused as refusal:
            self._connection.send_auth_banner(f"{refusal}\r\n")
            return False
        self._proved = username
        return True

    def auth_completed(self) -> None:
        student = self._classroom.roster.student(self._proved)
        self._name = student.name if student else self._proved
        self._classroom.replace(self._name, self._connection)

    def session_requested(self) -> Session | bool:
        return self._classroom.connections.get(self._name) is self._connection and Session(
            self._classroom, self._name
        )

    def _challenge(self, name: str) -> KbdIntChallenge:
        if not self._knows_code:
            prompts = [("Class code: ", True)]
        elif self._classroom.door.has_pin(name):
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
