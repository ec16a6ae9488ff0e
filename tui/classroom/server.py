"""The class as it meets: who is on, whichever door they came in by, and a process for each."""

import asyncio
import multiprocessing
import time
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection as Pipe
from multiprocessing.process import BaseProcess

from bayes_arcade.core.errors import InputError
from bayes_arcade.tui.classroom import machine, marking, player
from bayes_arcade.tui.classroom.admission import Admission
from bayes_arcade.tui.classroom.desk import Desk
from bayes_arcade.tui.classroom.files import open_private_log
from bayes_arcade.tui.classroom.lesson import Lesson
from bayes_arcade.tui.classroom.roster import Roster, key_of
from bayes_arcade.tui.classroom.throttle import REPEATS_A_SECOND, Allowance
from bayes_arcade.tui.visit import Limits

MOST_WITH_ANIMATIONS = 100  # players: the frames of a move cost three times as much as the move
LIMITS = Limits(longest_field=500, largest_model=10_000, search_share=0.05)


class Classroom:
    """Every door shares its roster, its players and its limits."""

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
        self.playing: dict[str, Desk] = {}
        self.repeats = Allowance(REPEATS_A_SECOND)
        self.unsaved: set[str] = set()  # students whose latest moves are not on the disk
        self.most_players = most_players
        turn = partial(machine.turn, roster.folder / "students")
        self._limits = replace(LIMITS, turn=turn, has_animations=most_players <= MOST_WITH_ANIMATIONS)
        self._forks = multiprocessing.get_context("forkserver")

    def open(self) -> None:
        """Start the process that games are forked from."""
        machine.prepare()
        self._forks.set_forkserver_preload([f"{__package__}.preload"])
        # One throwaway fork waits out the preload, so that the first student does not.
        first = self._forks.Process(target=int)
        try:
            first.start()
        except (OSError, EOFError) as error:
            raise InputError(f"cannot start the games' process ({error}); is TMPDIR full?") from None
        first.join()

    async def close(self) -> None:
        """Say goodbye to everyone."""
        desks = list(self.playing.values())
        for desk in desks:
            desk.dismiss("The class is over.")
        await asyncio.sleep(0.2 if desks else 0)  # for the farewells to be sent

    def admit(self, desk: Desk) -> bool:
        """Give a student a place, if there is room. A name has one game, the newest."""
        if desk.name in self.playing:
            self.playing[desk.name].dismiss("You joined from somewhere else, and the game has moved there.")
        if len(self.playing) >= self.most_players:
            return False
        if machine.spare_descriptors() < machine.SPARE_FOR_A_GAME:
            self.log_fault(f"{desk.name} was turned away: too few open files are allowed; raise ulimit -n")
            return False
        self.playing[desk.name] = desk
        self.log(f"{desk.name} joined ({len(self.playing)} on)")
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
        for name, desk in list(self.playing.items()):
            if key_of(name) not in names and not self.roster.store_path(name).parent.exists():
                desk.end("Your teacher has removed you from the class.", 1)

    def release(self, desk: Desk) -> None:
        """Take a student's place back."""
        if self.playing.get(desk.name) is desk:
            del self.playing[desk.name]
            self.log(f"{desk.name} left ({len(self.playing)} on)")

    def start_player(self, name: str, terminal: str, environment: dict[str, str]) -> tuple[BaseProcess, Pipe]:
        """The process, and the pipe on which it sends its news. That closes when it ends."""
        hearing, telling = self._forks.Pipe(duplex=False)
        seat = player.Seat(
            student=name,
            assignment=marking.for_student(self.lesson, key_of(name)),
            limits=self._limits,
            terminal=terminal,
            environment=environment,
            store=self.roster.store_path(name),
            log=self.roster.log_path,
        )
        process = self._forks.Process(target=player.play, args=(seat, telling), daemon=True)
        with telling:
            process.start()
        return process, hearing
