"""`--plain`: the same views and rules, line by line, for screen readers, pipes and bots.

Every prompt is one whole line that starts with ">" and lists what may be typed.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TextIO, TypeVar

from bayes_arcade.core.casebook.ending import Ending
from bayes_arcade.core.casebook.shelf import NAMES
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.library import shipped
from bayes_arcade.core.games.model import Model
from bayes_arcade.core.games.registry import GAMES, game, options_of, read_levels, read_model
from bayes_arcade.core.play.debrief import Debrief, standings, summary
from bayes_arcade.core.play.levels import CASEBOOK
from bayes_arcade.core.play.match import Match
from bayes_arcade.core.play.view import View, curve_of
from bayes_arcade.core.session import Session, Step
from bayes_arcade.core.storage.profile import read_profile
from bayes_arcade.core.wording import (
    folded,
    listed,
    percent,
    plural,
    printable,
)
from bayes_arcade.tui.casebook import panel as casebook
from bayes_arcade.tui.games.generic.panel import chances_in_words
from bayes_arcade.tui.games.parts import panel_for
from bayes_arcade.tui.terminal.ascii import to_ascii
from bayes_arcade.tui.text import scales, stats
from bayes_arcade.tui.text.prompts import moves_of, prompt_for, read_move
from bayes_arcade.tui.visit import Visit

T = TypeVar("T")


class Quit(Exception):
    """The player has typed quit, or their input has ended."""


class Plain:
    """A visit in line mode."""

    def __init__(self, visit: Visit, source: TextIO, sink: TextIO) -> None:
        self._visit, self._source, self._sink = visit, source, sink
        self._trouble = ""

    def say(self, *lines: str) -> None:
        """Print lines, with their control codes spelt out."""
        for line in map(printable, lines):
            print(to_ascii(line) if self._visit.is_ascii else line, file=self._sink)

    def ask(self, prompt: str, read: Callable[[str], T]) -> T:
        """Ask until `read` accepts a line. Quitting, or the end of input, raises Quit."""
        while True:
            if self._visit.trouble != self._trouble:
                self._trouble = self._visit.trouble
                self.say(self._trouble or "Progress is being saved again.")
            self.say(f"> {prompt}")
            self._sink.flush()
            line = self._source.readline(self._visit.limits.longest_field)
            if not line or line.strip().lower() in ("q", "quit"):
                raise Quit
            if line.strip().lower() in ("help", "?"):
                self.say("Type one of the things that the prompt lists, by its name or its number, or quit.")
                continue
            try:
                return read(line.strip())
            except InputError as error:
                self.say(f"Error: {self._visit.explain(error)}")

    def home(self) -> None:
        """Offer what to play next, again and again."""
        daily = self._visit.player.daily()
        self.say("Bayes Arcade. Type quit at any prompt to leave.")
        for name in GAMES:
            self.say(f"{name}: {listed(f'{level.number} {level.name}' for level in game(name).levels)}.")
        self.say(f"Stories: {listed(name for name in shipped() if name not in GAMES)}.")
        self.say(f"Cases: {listed(NAMES)}; case for a new one; daily ({daily.summary}).")
        while True:
            self.say("", "{}: {}.".format(*self._visit.player.progress().offer))
            prompt = (
                "Press enter for that, or type a game and level such as die 2, a story, a case, or stats:"
            )
            if session := self.ask(prompt, self._choose):
                self.play(session)

    def play(self, session: Session) -> None:
        """A match, from wherever it stands to its end."""
        match, is_case = session.match, session.match.level.game in CASEBOOK
        self.say(f"{match.level.title}. Seed {match.seed}.{' Practice.' if match.practice else ''}")
        if match.reviews or match.round.moves:
            self.say("This goes on from where you left it.")
        if session.counts is not None:
            self.say(f"This match {'counts' if session.counts else 'does not count'} towards today's lesson.")
        free = (
            f"Your next {plural(session.free_hints, 'hint')} cost nothing. After that, a"
            if session.free_hints
            else "A"
        )
        self.say(f"{free} match with a hint in it earns no stars.")
        while session.step is not Step.OVER:
            if session.step is Step.MOVE:
                self._round(session)
            elif session.step is Step.REVIEW:
                session.finish_round(session.review())
                if not is_case:
                    self._debrief(session.debrief())
            elif session.step is Step.DEBRIEF and is_case:
                self._ending(session.debrief())
                session.go_on()
            elif session.step is Step.DEBRIEF and (story := session.debrief().story):
                self._story_lab(story)
                session.go_on()
            else:
                if session.step is Step.RESULTS:
                    self._results(session.match)
                session.go_on()

    def lab(self, model: Model) -> None:
        """The answer, and again after each line of observations."""
        while True:
            self.say(*model.lines())
            model = self.ask(f"Add {model.what_to_add()}, or type quit:", model.with_typed)

    def _story_lab(self, name: str) -> None:
        model = read_model(options_of(str(shipped()[name])), name).with_example()
        self.say("", *model.lines(), f"To try other observations: bayes-arcade lab {name} --plain")

    def _choose(self, text: str) -> Session | None:
        player = self._visit.player
        if text.lower() == "stats":
            self.say(*stats.lines(read_profile(player.store)))
            return None
        if text.lower() in ("daily", "case"):
            return player.start_daily() if text.lower() == "daily" else player.start_mystery()
        if text.lower() in NAMES:
            return player.start_written(text.lower())
        if text.lower() in shipped() and text.lower() not in GAMES:
            return player.start_story(text.lower())
        levels = read_levels(":".join(text.replace(":", " ").split()))
        return player.start(levels[0]) if levels else player.carry_on()

    def _round(self, session: Session) -> None:
        match, view = session.match, session.view()
        panel, told, is_case = panel_for(match.level.game), 0, match.level.game in CASEBOOK
        is_briefed = not is_case  # a case's chances wait until its witnesses are heard
        heading = [f"Round {len(match.rounds)} of {match.level.rounds}."] if match.level.rounds > 1 else []
        self.say("", *heading, view.story, *(casebook.people(view) if is_case else panel.facts(view)))
        self.say(*filter(None, [match.level.teaching(len(match.rounds) - 1)]))
        if match.level.rule and len(match.rounds) == len(match.level.tips) + 1:
            self.say(f"Rule of thumb: {match.level.rule}")
        told_place = None
        while True:
            view = session.view()
            self.say(
                *(panel.heard(replace(view, seen=view.seen[: at + 1])) for at in range(told, len(view.seen)))
            )
            told = len(view.seen)
            if session.step is not Step.MOVE:
                return
            if not is_briefed and view.phase != "see":
                is_briefed = True
                self.say(*casebook.PANEL.chances(view))
            place = (len(view.seen), len(view.marks), view.call)  # chips and hints leave it as it was
            if place != told_place:
                self._position(view)
            told_place = place
            self.ask(prompt_for(view), partial(self._move, session))

    def _position(self, view: View) -> None:
        if view.feedback:
            self.say(view.feedback.feedback)
        if view.threads and view.prompt:
            return
        if not view.foggy and view.seen:
            self.say(f"Chances now: {chances_in_words(view)}.")
        if view.causes and not view.foggy and view.seen:
            self.say(f"Hidden causes now: {casebook.causes_in_words(view)}.")
        if view.game in CASEBOOK:
            return
        if view.scales and view.scales.is_loaded:
            self.say(scales.reading(view))
        elif view.scales and view.scales.help != "head":
            self.say(*scales.scales_in_words(view))

    def _move(self, session: Session, text: str) -> None:
        view, word = session.view(), text.lower().partition(" ")[0]
        # A file's own test or call comes first, whatever it is named.
        if word in ("scales", "put") and folded(text) not in map(folded, moves_of(view)):
            for move in scales.read_chips(view.scales, text) if word == "put" else ():
                self.say(*filter(None, [session.move(move)]))
            self.say(*scales.scales_in_words(session.view()))
            return
        move = read_move(view, text)
        self.say(*filter(None, [session.move(move)]))
        if move.kind == "hint":
            self.say(f"{session.hint_name}: {session.hint()}")

    def _debrief(self, debrief: Debrief) -> None:
        review, view, panel = debrief.review, debrief.view(), panel_for(debrief.case.game)
        self.say(review.sentence if debrief.story else f"{panel.truth(view)} {review.sentence}")
        self.say(*(f"{one.label}: {one.grade}. {one.feedback}" for one in debrief.graded()))
        self.say(*scales.comparison(debrief))
        if review.events and view.truth in view.answers and not debrief.story:
            path = (percent(row[0]) for row in curve_of(debrief.case.scenario, review.events, (view.truth,)))
            self.say(f"The chance of {view.truth} went {', '.join(path)}.")
        if review.decisions:
            stop = plural(len(review.events), panel.unit)
            self.say(f"You stopped after {stop}, and perfect play after {len(review.perfect)}.")
        if ledger := debrief.ledger():
            self.say(f"{ledger.capitalize()}.")
        self.say(debrief.towards_stars())

    def _ending(self, debrief: Debrief) -> None:
        ending, graded = Ending(debrief), debrief.graded()
        self.say("", ending.verdict, *ending.truth(), "", ending.wasted())
        for one in graded:
            when = ending.when(one.order[0]) if one.order[1] == 1 else ""
            self.say(f"{f'{when}, ' if when else ''}{one.label}: {one.grade}. {one.feedback}")
        streak = self._visit.player.daily().streak
        self.say(
            f"{debrief.ledger().capitalize()}.", "", *ending.result(streak, ascii_only=self._visit.is_ascii)
        )

    def _results(self, match: Match) -> None:
        header, *rows = standings(match)
        self.say("", f"Match over: {plural(match.stars, 'star')} of 3. {summary(match)}")
        self.say(*(f"{row[0]}: {', '.join(map(' '.join, zip(header[1:], row[1:])))}." for row in rows))
