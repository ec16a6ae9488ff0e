"""One person's visit: their store, their class's lesson if they have one, and the seeds that they get."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from typing import TYPE_CHECKING

from bayes_arcade.core.casebook.daily import Daily
from bayes_arcade.core.draws import fresh_seed
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games import registry
from bayes_arcade.core.play.assignment import Assignment, Task
from bayes_arcade.core.play.levels import CASE, DAILY, FILE, MYSTERY, STORY, Level
from bayes_arcade.core.storage.progress import Progress
from bayes_arcade.core.storage.runs import Standing
from bayes_arcade.core.storage.store import Store

if TYPE_CHECKING:
    from bayes_arcade.core.circuit.content import Deck
    from bayes_arcade.core.circuit.session import RunSession
    from bayes_arcade.core.files.scenario_file import ScenarioFile
    from bayes_arcade.core.inference.scenario import Scenario
    from bayes_arcade.core.play.match import Match
    from bayes_arcade.core.session import Session


@dataclass(frozen=True)
class Player:
    """Opens sessions. The home screen holds one, so the maths is imported only as a match begins."""

    store: Store
    assignment: Assignment | None = None
    new_seed: Callable[[], str] = fresh_seed
    today: Callable[[], date] = date.today

    def progress(self) -> Progress:
        """Where they have got to, and what to try next."""
        return Progress.read(self.store, self.assignment)

    def after(self, match: "Match") -> Task | Level | None:
        """What follows a match: the next task of its lesson that is not done, or else the next level."""
        tasks = self.progress().tasks
        if lesson := next((one for one in tasks if one.task.deal == match.deal), None):
            rest = (one.task for one in tasks if one.state != "done" and one.is_today == lesson.is_today)
            return next(rest, None)
        return next(
            (after for before, after in pairwise(registry.all_levels()) if before == match.level), None
        )

    def carry_on(self) -> "Session":
        """The unfinished match that the home screen offers, or else its task or its level."""
        progress = self.progress()
        if progress.unfinished:
            return self.resume(progress.unfinished.id)
        return self.start_task(progress.task.task) if progress.task else self.start(progress.suggested)

    def start(self, level: Level, seed: str | None = None) -> "Session":
        """With no seed: a lesson's if the level is due, or else an unfinished match's or a new one."""
        from bayes_arcade.core.play.match import Match

        if seed is None and (task := self._due(level.key)):
            seed = task.seed
        word = seed or self.new_seed()
        return self._begin(Match.start(level, word, registry.deal(level, word, 0)), any_seed=seed is None)

    def start_task(self, task: Task) -> "Session":
        """On its own seed or, once that is done, on a new one."""
        from bayes_arcade.core.play.match import Match
        from bayes_arcade.core.tasks import deal_task

        if self.store.first_attempts().get(task.deal) and task.level.game != STORY:
            task = replace(task, seed=self.new_seed())
        level, case = deal_task(task, 0)
        return self._begin(Match.start(level, task.seed, case), any_seed=False)

    def start_scenario(
        self, scenario: "Scenario", example: Sequence[int], seed: str | None = None
    ) -> "Session":
        """A match of a scenario file, or an InputError if it cannot be played."""
        from bayes_arcade.core.games.generic.dealer import deal_scenario, playable
        from bayes_arcade.core.play.dealer import Dealer
        from bayes_arcade.core.play.match import Match

        level, word = Level.of_scenario(FILE, scenario.title), seed or self.new_seed()
        case = deal_scenario(Dealer(level, word, 0), playable(scenario), example)
        return self._begin(Match.start(level, word, case), any_seed=seed is None)

    def start_story(self, name: str) -> "Session":
        """A shipped story's question. It never changes, so a second guess at it is practice."""
        from bayes_arcade.core.games.generic.dealer import deal_story
        from bayes_arcade.core.play.match import Match

        level, case = deal_story(name)
        return self._begin(Match.start(level, name, case), any_seed=True)

    def daily(self) -> Daily:
        """Where they stand with the case of the day."""
        return Daily.read(self.store, self.today())

    def start_daily(self, day: date | None = None) -> "Session":
        """Today's is taken up wherever it stands, even at its ending. Another day's is practice."""
        from bayes_arcade.core.casebook.generator import generate

        is_today = day in (None, self.today())
        day = day or self.today()
        if is_today and (attempt := self.store.first_attempt(DAILY, day.isoformat())):
            return self.resume(attempt)
        file = generate(day.isoformat(), day.toordinal())
        return self._begin_case(DAILY, file, day.isoformat(), practice=not is_today)

    def start_mystery(self, seed: str | None = None) -> "Session":
        """A generated case. With no seed, an unfinished one comes first."""
        from bayes_arcade.core.casebook.generator import mystery

        if seed is None and (task := self._due(CASE)):
            return self.start_task(task)
        unfinished = (match for match in self.store.unfinished() if match.game == MYSTERY)
        if seed is None and (match := next(unfinished, None)):
            return self.resume(match.id)
        word = seed or self.new_seed()
        return self._begin_case(MYSTERY, mystery(word), word)

    def start_written(self, name: str, seed: str | None = None) -> "Session":
        """One of the casebook's own."""
        from bayes_arcade.core.casebook.shelf import path_of
        from bayes_arcade.core.files.scenario_file import load

        if seed is None and (task := self._due(name)):
            return self.start_task(task)
        return self._begin_case(CASE, load(str(path_of(name))), seed)

    def start_case(self, file: "ScenarioFile", seed: str | None = None) -> "Session":
        """A user's file as a case, or an InputError if it cannot be one."""
        from bayes_arcade.core.casebook.dealer import checked

        return self._begin_case(CASE, checked(file), seed)

    def standing(self) -> Standing:
        """Their runs of the circuit."""
        return Standing.read(self.store)

    def start_run(
        self, seed: str | None = None, deck: "Deck | None" = None, stakes: int | None = None
    ) -> "RunSession":
        """An unfinished run comes first: any, or the one on this seed."""
        from bayes_arcade.core.circuit.content import content
        from bayes_arcade.core.circuit.session import RunSession

        run = self.standing().unfinished(seed)
        if run is None:
            return RunSession.begin(
                self.store, seed or self.new_seed(), deck or content().decks[0], stakes or 1
            )
        if (deck and deck.name != run.deck) or stakes not in (None, run.stakes):
            raise InputError(
                f"Your run on seed {run.seed} is unfinished ({run.deck} deck, stakes {run.stakes}). "
                "Finish it or give it up first, or give another seed."
            )
        return self.resume_run(run.id)

    def resume_run(self, run_id: int) -> "RunSession":
        """A stored run, where it stands."""
        from bayes_arcade.core.circuit.saving import Logbook
        from bayes_arcade.core.circuit.session import RunSession

        return RunSession(Logbook.resume(self.store, run_id))

    def resume(self, match_id: int) -> "Session":
        """A stored match, where it stands."""
        from bayes_arcade.core.session import Session
        from bayes_arcade.core.storage.journal import Journal

        return Session(Journal.resume(self.store, match_id), self.assignment)

    def rematch(self, match: "Match") -> "Session":
        """The same level with new cases."""
        if match.level.is_scenario:
            return self.start_scenario(match.round.case.scenario, (), self.new_seed())
        return self.start(match.level, self.new_seed())

    def retry(self, match: "Match", index: int) -> "Session":
        """One round again, as practice."""
        from bayes_arcade.core.session import Session
        from bayes_arcade.core.storage.journal import Journal

        return Session(Journal(self.store, match.retry(index)), self.assignment)

    def _due(self, key: str) -> Task | None:
        """A lesson's task of this name that is not done. It is what counts, by whatever way it is opened."""
        tasks = self.progress().tasks if self.assignment else []
        return next((one.task for one in tasks if one.task.key == key and one.state != "done"), None)

    def _begin_case(
        self, game: str, file: "ScenarioFile", seed: str | None, *, practice: bool = False
    ) -> "Session":
        from bayes_arcade.core.casebook.dealer import deal
        from bayes_arcade.core.play.match import Match

        level, word = Level.of_scenario(game, file.scenario.title), seed or self.new_seed()
        match = replace(Match.start(level, word, deal(level, word, file)), practice=practice)
        return self._begin(match, any_seed=seed is None)

    def _begin(self, match: "Match", *, any_seed: bool) -> "Session":
        from bayes_arcade.core.session import Session
        from bayes_arcade.core.storage.journal import Journal

        return Session(Journal.begin(self.store, match, any_seed=any_seed), self.assignment)
