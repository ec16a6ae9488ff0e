"""`--plain`: the same views and rules, line by line, for screen readers, pipes and bots.

Every prompt is one whole line that starts with ">" and lists what may be typed.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TextIO, TypeVar

import numpy as np

from bayes_arcade.core import models, numbers
from bayes_arcade.core.bias.dialect import read_flips
from bayes_arcade.core.bias.study import Study
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.inquiry import Inquiry, Vocabulary, checked
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.levels import GAMES, Level, game, read_levels
from bayes_arcade.core.play.match import Match
from bayes_arcade.core.play.review import Referee
from bayes_arcade.core.play.view import View, curve_of, final_view, view_of
from bayes_arcade.core.storage.journal import Journal
from bayes_arcade.core.storage.profile import read_profile
from bayes_arcade.core.storage.progress import Progress
from bayes_arcade.core.trial import Trial
from bayes_arcade.core.wording import choices, folded, listed, percent, plural, points, printable, quoted
from bayes_arcade.tui.arcade import Arcade
from bayes_arcade.tui.ascii import to_ascii
from bayes_arcade.tui.lines import solution_text, stats, verdicts
from bayes_arcade.tui.screens import answering
from bayes_arcade.tui.screens.play import journal_for
from bayes_arcade.tui.stages import stage_for
from bayes_arcade.tui.stages.base import chances_in_words

T = TypeVar("T")
_OBSERVATIONS = {
    "die": "rolls",
    "hand": "answers, such as R+",
    "court": "an L",
    "coin": "tosses, such as HHT",
}


class Quit(Exception):
    pass


class Plain:
    def __init__(self, arcade: Arcade, source: TextIO, sink: TextIO) -> None:
        self.arcade, self._source, self._sink = arcade, source, sink
        self._trouble = ""

    def say(self, *lines: str) -> None:
        for line in lines:
            text = printable(line)
            print(to_ascii(text) if self.arcade.settings["characters"] == "ascii" else text, file=self._sink)

    def ask(self, prompt: str, read: Callable[[str], T]) -> T:
        """Ask until `read` accepts a line. Quitting, or the end of input, raises Quit."""
        while True:
            if self.arcade.trouble != self._trouble:
                self._trouble = self.arcade.trouble
                self.say(self._trouble or "Progress is being saved again.")
            self.say(f"> {prompt}")
            self._sink.flush()
            line = self._source.readline(self.arcade.visit.longest_field)
            if not line or line.strip().lower() in ("q", "quit"):
                raise Quit
            if line.strip().lower() in ("help", "?"):
                self.say("Type one of the things that the prompt lists, by its name or its number, or quit.")
                continue
            try:
                return read(line.strip())
            except InputError as error:
                self.say(f"Error: {error}")

    def home(self) -> None:
        arcade = self.arcade
        self.say("Bayes Arcade. Type quit at any prompt to leave.")
        for name in GAMES:
            self.say(f"{name}: {listed(f'{level.number} {level.name}' for level in game(name).levels)}.")
        while True:
            progress = Progress.read(arcade.store, arcade.visit.assignment)
            self.say("", "{}: {}.".format(*progress.offer))
            level = self.ask(
                "Press enter for that, or type a game and level such as die 2, or stats:", self._read_choice
            )
            if level == "stats":
                self.say(*stats.lines(read_profile(arcade.store)))
            elif level is None and progress.unfinished:
                self.play(Journal.resume(arcade.store, progress.unfinished.id))
            else:
                self.play(journal_for(arcade, level if isinstance(level, Level) else progress.suggested))

    def play(self, journal: Journal) -> None:
        level = journal.match.level
        self.say(f"{level.title}. Seed {journal.match.seed}.{' Practice.' * journal.match.practice}")
        self.say(*filter(None, [verdicts.class_notice(journal.match, self.arcade.visit.assignment)]))
        self.say("A match with a hint in it earns no stars.")
        while not journal.match.finished:
            if journal.match.reviewed:
                journal.record(journal.match.next_round())
            self._round(journal)
            self._debrief(journal.match)
        match = journal.match
        header, *rows = verdicts.standings(match)
        self.say("", f"Match over: {plural(match.stars, 'star')} of 3. {verdicts.summary(match)}")
        self.say(*(f"{row[0]}: {', '.join(map(' '.join, zip(header[1:], row[1:])))}." for row in rows))

    def lab(self, kind: str, model: Any) -> None:
        while True:
            self.say(*solution_text.lines(kind, model))
            what = _OBSERVATIONS.get(kind) or listed(
                (one for test in model.scenario.tests for one in test.outcomes), "or"
            )
            model = self.ask(f"Add {what}, or type quit:", lambda text: _extended(kind, model, text))  # noqa: B023

    def _read_choice(self, text: str) -> Level | str | None:
        if text.lower() in ("", "stats"):
            return text.lower() or None
        return next(iter(read_levels(":".join(text.replace(":", " ").split()))), None)

    def _round(self, journal: Journal) -> None:
        match = journal.match
        stage, referee, view = stage_for(match.level.game), Referee(match.round.case), view_of(match.round)
        self.say("", f"Round {len(match.rounds)} of {match.level.rounds}.", view.story, *stage.facts(view))
        self.say(*filter(None, [match.level.teaching(len(match.rounds) - 1)]))
        told = 0
        while True:
            view = view_of(journal.match.round)
            self.say(
                *(
                    stage.heard(replace(view, seen=view.seen[: seen + 1]))
                    for seen in range(told, len(view.seen))
                )
            )
            told = len(view.seen)
            if view.phase == "over":
                break
            if view.feedback:
                self.say(view.feedback.feedback)
            if not view.foggy and view.seen:
                self.say(f"Chances now: {chances_in_words(view)}.")
            moved = self.ask(_prompt(view), lambda text: journal.match.apply(_read_move(view, text)))  # noqa: B023
            journal.record(moved)
            if moved.round.moves[-1].kind == "hint":
                self.say(f"Hint: {referee.hint(moved.round)}")
        journal.record(journal.match.with_review(referee.review(journal.match.round)))

    def _debrief(self, match: Match) -> None:
        case, review = match.round.case, match.reviews[-1]
        view, stage = final_view(case, review.events, review.marks, review.call), stage_for(case.game)
        self.say(f"{stage.truth(view)} {review.sentence}")
        self.say(
            *(
                f"{line.label}: {line.grade}. {line.feedback}"
                for line in verdicts.graded_lines(review, case.scenario.answers)
            )
        )
        if review.events and view.truth in view.answers:
            path = (percent(row[0]) for row in curve_of(case.scenario, review.events, (view.truth,)))
            self.say(f"The chance of {view.truth} went {', '.join(path)}.")
        if review.decisions:
            self.say(
                f"You stopped after {plural(len(review.events), stage.unit)}, "
                f"and perfect play after {len(review.perfect)}."
            )
        self.say("".join(text for text, _ in verdicts.ledger_spans(review)).capitalize() + ".")


def _moves(view: View) -> dict[str, Move]:
    tests = {offer.name: Move("buy", index) for index, offer in enumerate(view.offers) if offer.is_open}
    return tests | {name: Move("call", index) for index, name in enumerate(view.call_names)}


def _numbered(names: Iterable[str]) -> str:
    return ", ".join(f"{number}) {name}" for number, name in enumerate(names, 1))


def _prompt(view: View) -> str:
    if view.prompt:
        how = (
            f"Type {_numbered(view.prompt.options)}"
            if view.prompt.options
            else answering.example(view.prompt).rstrip(".")
        )
        return f"{view.prompt.text} {how}, or hint:"
    if view.phase == "see":
        return "Press enter for the next piece of evidence:"
    return f"{points(view.spent)} spent. Type {_numbered(_moves(view))}, or hint:"


def _read_move(view: View, text: str) -> Move:
    if view.phase == "see":
        return Move("see")
    if text.lower() == "hint":
        return Move("hint")
    if view.prompt:
        return Move("answer", answering.read_answer(view.prompt, text))
    moves = _moves(view)
    known = {folded(name): move for name, move in moves.items()}
    if move := known.get(folded(text)) or known.get(folded(f"call {text}")):
        return move
    if text.isdecimal():
        return list(moves.values())[numbers.count(text, 1, len(moves)) - 1]
    raise InputError(f"{quoted(text)} is not a move; {choices(text, list(moves))}")


def _extended(kind: str, model: Inquiry | Trial | Study, text: str) -> Inquiry | Trial | Study:
    if isinstance(model, Trial):
        return model.extended(numbers.ratio(text))
    if isinstance(model, Study):
        return model.with_flips(read_flips(text))
    scenario = model.scenario
    read = {"die": lambda: models.read_rolls(scenario, text), "hand": lambda: models.read_answers(text)}
    added = read.get(kind, lambda: Vocabulary(scenario).events(text))()
    return replace(
        model,
        events=checked(
            scenario, np.append(model.events, added), lambda index: f"observation {index + 1}", model.tally
        ),
    )
