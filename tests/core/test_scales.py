import math
import random
import shutil
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from pytest import approx

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.games.registry import all_levels, deal, read_levels
from bayes_arcade.core.play import chips, weighing
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.levels import MIXED
from bayes_arcade.core.play.round import Round
from bayes_arcade.core.play.scales import worked
from bayes_arcade.core.play.view import view_of
from bayes_arcade.core.player import Player
from bayes_arcade.core.session import Step
from bayes_arcade.core.storage.packing import pack_case
from bayes_arcade.core.storage.store import Store, own_path
from tests.core.test_reasons import played
from tests.fairness.matches import coach_of
from tests.support.history import play_match, random_move

each_level = pytest.mark.parametrize("level", all_levels(), ids=lambda level: level.key)


def test_what_chips_are_worth():
    assert [round(100 * chips.chances([lead, 0])[0]) for lead in range(6)] == [50, 67, 80, 89, 94, 97]
    assert chips.reading(3) == "3 chips = 8 to 1 = 89%"
    assert chips.reading(2000).endswith(">99%")


@each_level
def test_the_true_chips_add_up_to_the_posterior_and_a_ghost_to_the_next(level):
    for seed in range(6):
        case = deal(level, f"seed{seed}", seed % level.rounds)
        events, scenario = played(case, seed).events, case.scenario
        for seen in range(len(events) + 1):
            scales = worked(case, events[:seen])
            assert scales.chances == approx(scenario.after(events[:seen]).chances, abs=1e-6)
            if len(case.given) <= seen < len(events):
                futures = [
                    chips.chances(scales.after(ghost))
                    for ghost in scales.ghosts[scenario.split(events[seen])[0]]
                ]
                assert approx(scenario.after(events[: seen + 1]).chances, abs=1e-6) in futures


@each_level
def test_the_line_and_the_risk_agree_with_the_coach(level):
    for seed in range(6):
        case = deal(level, f"seed{seed}", seed % level.rounds)
        if case.scenario.payoffs:
            events = played(case, seed).events
            scales, advice = worked(case, events), coach_of(case).advise(events)
            assert advice.calls[scales.best_call] == approx(max(advice.calls), abs=1e-5)
            assert scales.risk >= advice.value - max(advice.calls) - 1e-5
            for line in scales.lines:
                if abs(scales.lead - line.at) > 1e-6:
                    assert list(scales.pays)[scales.best_call] == (
                        line.above if scales.lead > line.at else line.below
                    )
            for pan, height in enumerate(scales.heights_to_call):
                if not math.isclose(scales.stacks[pan], height, abs_tol=1e-6):
                    assert (scales.stacks[pan] > height) == (pan == scales.best_call)


def test_a_middle_call_has_a_line_on_each_side_and_a_useless_one_has_none():
    case = deal(read_levels("court:3")[0], "any", 0)
    pays = {"convict": [0, -900], "adjourn": [-40, -40], "toss up": [-500, -500], "acquit": [-100, 0]}
    payoffs = {call: case.scenario.prior.logs * 0 + row for call, row in pays.items()}
    lines = worked(replace(case, scenario=replace(case.scenario, payoffs=payoffs)), ()).lines
    assert [(line.below, line.above) for line in lines] == [("acquit", "adjourn"), ("adjourn", "convict")]
    assert [2**line.at for line in lines] == approx([40 / 60, 860 / 40])


@each_level
def test_in_fog_the_scales_hold_no_chips_of_any_clue(level):
    for number in range(level.rounds):
        case = deal(level, "fog", number)
        round_, rng = Round.replay(case), random.Random(number)
        while round_.phase != "over":
            view = view_of(round_)
            if view.scales and not case.live:
                assert not any(clue.chips for clue in view.scales.clues[1:])
            round_ = round_.apply(random_move(round_, rng))


def test_a_clue_is_weighed_once_for_all_its_repeats():
    case = deal(read_levels("hand:2")[0], "any", 0)
    case = replace(case, deck=((1, 1, 1), (0,)), ask_after=None)
    round_ = Round.replay(case, (Move("buy", 0), Move("chips", -1, 1, 0), Move("buy", 0), Move("buy", 0)))
    assert weighing.reading(view_of(round_).scales) == "3 chips = 8 to 1 = 89% right"
    for move in (Move("chips", 0.3, 1), Move("chips", 1, 9), Move("chips", 1, 1, 2), Move("chips", math.nan)):
        with pytest.raises(InputError):
            round_.apply(move)


def test_chips_are_saved_and_the_debrief_finds_the_slip():
    with closing(Store(own_path())) as store:
        session = Player(store).start(read_levels("court:1")[0], "slip")
        true = worked(session.match.round.case, session.match.round.case.given).clues
        for clue, error in ((true[1], 0), (true[2], 2)):
            session.move(Move("chips", chips.to_half(clue.chips[0] - clue.chips[1]) + error, clue.key))
            session.move(Move("answer", 1))
            if session.view().phase == "see":
                session.move(Move("see"))
        session.finish_round(session.review())
    with closing(Store(own_path())) as store:
        weighed = Player(store).carry_on().debrief().weighed()
    assert weighed.slip.label == true[2].label and weighed.slip.gap == approx(2, abs=0.25)
    assert weighed.rows[1].gap <= 0.25


def hints_first(hints, round_, rng):
    return hints.pop() if hints else random_move(round_, rng)


def test_a_newcomers_first_three_hints_cost_no_stars():
    store, level = Store(), read_levels("brunch:2")[0]
    for seed, hints, keeps_stars in (("a", 2, True), ("b", 1, True), ("c", 1, True), ("d", 1, False)):
        session = play_match(store, level, seed, choose=partial(hints_first, [Move("hint")] * hints))
        assert session.match.assisted != keeps_stars and session.match.reviews[0].assisted
    assert store.bests()[level.key].matches == 3


def test_an_unfinished_match_keeps_its_old_rounds_and_goes_on_with_new_ones():
    own_path().parent.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures/player-v1-every-level.sqlite3", own_path())
    with closing(Store(own_path())) as store:
        player, bests, rng = Player(store), store.bests(), random.Random(0)
        reworked = [player.resume(one.id) for one in store.unfinished()]
        reworked = [session for session in reworked if session.match.level.revision > 1]
        for session in reworked:
            dealt = [pack_case(round_.case) for round_ in session.match.rounds]
            assert session.match.revision == 1
            while not session.match.finished:
                if session.step is Step.MOVE:
                    view_of(session.match.round)
                    session.move(random_move(session.match.round, rng))
                elif session.step is Step.REVIEW:
                    session.finish_round(session.review())
                else:
                    session.go_on()
            match = session.match
            assert [pack_case(round_.case) for round_ in match.rounds[: len(dealt)]] == dealt
            assert match.revision == (MIXED if len(match.rounds) > len(dealt) else 1)
            assert (match.revision,) in store.rows(
                "SELECT revision FROM matches WHERE seed = ?", [match.seed]
            )
        assert reworked and all(store.bests()[key].stars >= best.stars for key, best in bests.items())
