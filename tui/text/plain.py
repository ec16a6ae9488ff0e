"""`--plain`: the same views and rules, line by line, for screen readers, pipes and bots."""

from dataclasses import replace
from functools import partial

from bayes_arcade.core.casebook.ending import Ending
from bayes_arcade.core.casebook.shelf import NAMES
from bayes_arcade.core.draws import shown
from bayes_arcade.core.files.library import shipped
from bayes_arcade.core.games.model import Model
from bayes_arcade.core.games.registry import GAMES, game, options_of, read_levels, read_model
from bayes_arcade.core.play.assignment import Task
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
)
from bayes_arcade.tui.casebook import panel as casebook
from bayes_arcade.tui.games.generic.panel import chances_in_words
from bayes_arcade.tui.games.parts import panel_for
from bayes_arcade.tui.routes import Place, Route, ToLab, ToMatch, ToRun, carry_on
from bayes_arcade.tui.text import circuit, scales, stats
from bayes_arcade.tui.text.console import Console
from bayes_arcade.tui.text.prompts import moves_of, prompt_for, read_move


class Plain(Console):
    """A visit in line mode."""

    def open(self, route: Route) -> None:
        """Whatever the route leads to, until it ends."""
        match route:
            case ToMatch(session):
                self.play(session)
            case ToRun(run):
                circuit.play(self, run)
            case Place.CIRCUIT:
                circuit.play(self, circuit.begin(self, self._visit.player))
            case ToLab(model):
                self.lab(model)
            case _:
                self.home()

    def home(self) -> None:
        """Offer what to play next, again and again."""
        daily = self._visit.player.daily()
        self.say("Bayes Arcade. Type quit at any prompt to leave.")
        for name in GAMES:
            self.say(f"{name}: {listed(f'{level.number} {level.name}' for level in game(name).levels)}.")
        self.say(f"Stories: {listed(name for name in shipped() if name not in GAMES)}.")
        self.say(f"Cases: {listed(NAMES)}; case for a new one; daily ({daily.summary}).")
        self.say(f"A run that can be lost: circuit ({self._visit.player.standing().summary}).")
        if self._visit.player.assignment:
            self.say("Type lessons for all that your teacher has set.")
        while True:
            self.say("", "{}: {}.".format(*self._visit.player.progress().offer))
            prompt = (
                "Press enter for that, or type a game and level such "
                "as die 2, a story, a case, circuit, or stats:"
            )
            if route := self.ask(prompt, self._choose):
                self.open(route)

    def play(self, session: Session) -> None:
        """A match, from wherever it stands to its end."""
        match, is_case = session.match, session.match.level.game in CASEBOOK
        self.say(f"{match.level.title}. Seed {shown(match.seed)}.{' Practice.' if match.practice else ''}")
        if match.reviews or match.round.moves:
            self.say("This goes on from where you left it.")
        if session.counts is not None:
            self.say(f"This match {'counts' if session.counts else 'does not count'} towards your lessons.")
        free = (
            f"Your next {plural(session.free_hints, 'hint')} cost nothing. After that, a"
            if session.free_hints
            else "A"
        )
        in_class = ", and that round no mark" if session.counts else ""
        self.say(
            "It is for marks, so it has no hints."
            if session.is_marked
            else f"{free} match with a hint in it earns no stars{in_class}."
        )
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
        if (earned := session.final_mark) is not None:
            self.say(f"Your mark {earned:.0f} of 100 is what your teacher sees.")

    def lab(self, model: Model) -> None:
        """The answer, and again after each line of observations."""
        while True:
            self.say(*model.lines())
            model = self.ask(f"Add {model.what_to_add()}, or type quit:", model.with_typed)

    def _story_lab(self, name: str) -> None:
        model = read_model(options_of(str(shipped()[name])), name).with_example()
        self.say("", *model.lines(), f"To try other observations: bayes-arcade lab {name} --plain")

    def _choose(self, text: str) -> Route | None:
        player, word = self._visit.player, text.lower()
        if word == "stats":
            self.say(*stats.lines(read_profile(player.store)))
            return None
        if word == "lessons" and (tasks := player.progress().tasks):
            names = {f"{one.task.level.title} ({one.when}, {one.state})": one.task for one in tasks}
            task = self.choose("Which?", dict[str, Task | None](names), {"back": None})
            return ToMatch(player.start_task(task)) if task else None
        if word == "circuit":
            return Place.CIRCUIT
        if word in ("daily", "case"):
            return ToMatch(player.start_daily() if word == "daily" else player.start_mystery())
        if word in NAMES:
            return ToMatch(player.start_written(word))
        if word in shipped() and word not in GAMES:
            return ToMatch(player.start_story(word))
        levels = read_levels(":".join(text.replace(":", " ").split()))
        return ToMatch(player.start(levels[0])) if levels else carry_on(player)

    def _round(self, session: Session) -> None:
        match, view = session.match, session.view()
        panel, told, is_case = panel_for(match.level.game), 0, match.level.game in CASEBOOK
        is_briefed = not is_case  # a case's chances wait until its witnesses are heard
        heading = [f"Round {len(match.rounds)} of {match.level.rounds}."] if match.level.rounds > 1 else []
        self.say("", *heading, view.story, *(casebook.people(view) if is_case else panel.facts(view)))
        self.say(*filter(None, [match.teaching]))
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
            self.ask(prompt_for(view, has_hints=not session.is_marked), partial(self._move, session))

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
