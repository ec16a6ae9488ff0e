import re
import subprocess
import sys
from contextlib import closing
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_arcade.core.casebook import dealer, shelf
from bayes_arcade.core.casebook.daily import Daily
from bayes_arcade.core.casebook.ending import Ending
from bayes_arcade.core.casebook.generator import generate
from bayes_arcade.core.files.scenario_file import load
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.levels import CASE, Level
from bayes_arcade.core.play.threads import threads
from bayes_arcade.core.player import Player
from bayes_arcade.core.session import Step
from bayes_arcade.core.storage.packing import pack_case
from bayes_arcade.core.storage.store import Store, own_path
from tests.fairness.cases import chances_of_being_right, generated, shares
from tests.support.history import finish

DAY = date(2027, 1, 2)


def written(name):
    return load(str(shelf.path_of(name)))


def test_generated_cases_reward_good_play():
    perfect, blinkered, random, at_once = (expected for expected, _ in generated(60, "test").values())
    assert perfect >= 0.85 and random <= perfect - 0.12 and blinkered <= perfect - 0.05 and at_once < 0.6


@pytest.mark.parametrize("name", shelf.NAMES)
def test_a_written_case_is_whole_solvable_and_ends_in_several_ways(name):
    file = written(name)
    assert len(file.scenario.answers) == 5 and file.scenario.hours == 6 and file.table.endings
    assert all(table.says for table in (*file.table.cause, *file.table.test))
    found = shares([chances_of_being_right(file, str(seed)) for seed in range(30)])
    assert found["perfect play"][0] > 0.8 and found["accuses at once"][0] < 0.6
    cases = [dealer.deal(Level.of_scenario(CASE, name), str(seed), file) for seed in range(30)]
    assert len({case.scenario.answer_of(case.truth) for case in cases}) >= 3


def test_three_witnesses_turn_out_to_be_one_rumour():
    file = written("marrow")
    scenario, opening = file.scenario, file.example_events
    exposed = [*opening, scenario.event([test.name for test in scenario.tests].index("who told you?"), 0)]
    assert scenario.after(opening).leader == 0 and scenario.after(exposed).chances[0] < 0.2
    assert all(thread.answer == 0 and thread.chips > 0.5 for thread in threads(scenario, opening, 4)[:3])
    assert all(abs(thread.chips) < 0.25 for thread in threads(scenario, exposed, 4)[:3])


def test_thirty_days_do_not_repeat_themselves():
    files = [generate(f"{DAY + timedelta(days)}", DAY.toordinal() + days) for days in range(30)]
    assert len({file.scenario.title for file in files}) == len({file.scenario.story for file in files}) == 30
    assert len({name for file in files for name in file.scenario.answers}) > 45
    assert (
        len({frozenset(test.about.split()[-1] for test in file.table.test if test.hours) for file in files})
        > 25
    )
    assert len({frozenset(cause.name for cause in file.table.cause) for file in files}) > 12


@pytest.mark.parametrize("seed", range(25))
def test_a_generated_cases_words_agree_with_its_model_and_its_ending(seed):
    session = finish(Player(Store()).start_mystery(str(seed)), seed)
    case, table = session.debrief().case, generate(f"mystery {seed}").table
    names, told = case.scenario.answers, Ending(session.debrief()).truth()
    for test in table.test:
        words = " ".join([test.name, test.about, *test.says, *test.outcomes])
        truths = [row.when["truth"] for row in test.rows if "truth" in row.when]
        depends_on = {name for one in truths for name in ([one] if isinstance(one, str) else one)}
        assert "{" not in words and "did it" not in words
        assert not depends_on or depends_on == {name for name in names if re.search(rf"\b{name}\b", words)}
    assert told[0].startswith(f"{names[case.scenario.answer_of(case.truth)]}, ")
    for cause in table.cause:
        is_so = f"{cause.name}: yes" in case.scenario.hypotheses[case.truth]
        assert cause.says[not is_so] in told and cause.says[is_so] not in told


def test_the_review_names_the_hour_that_was_wasted():
    session = Player(Store()).start_written("marrow", "a")
    names = [test.name for test in session.match.round.case.scenario.tests]
    for move in (*[Move("see")] * 4, Move("buy", names.index("who told you?")), Move("buy", len(names) - 1)):
        session.move(move)
    assert (
        Ending(finish(session, 0).debrief())
        .wasted()
        .startswith("Hours 2-4 were wasted on “the vicar's views”")
    )


def test_a_date_gives_the_same_case_in_another_process():
    program = (
        "import datetime, sys; from bayes_arcade.core.player import Player;"
        "from bayes_arcade.core.storage import packing, store;"
        "case = Player(store.Store()).start_daily(datetime.date(2027, 1, 2)).match.round.case;"
        "sys.stdout.buffer.write(packing.pack_case(case))"
    )
    ours = Player(Store(), today=lambda: DAY).start_daily().match.round.case
    assert subprocess.check_output([sys.executable, "-c", program]) == pack_case(ours)
    # Everyone must go on getting this case, so a change to the generator's draws has to be deliberate.
    assert (ours.scenario.title, ours.scenario.answers) == (
        "The Night of the Comet",
        ("Farid", "Niko", "Ravi", "Sana", "Zeb"),
    )


def on(store, days):
    return Player(store, today=lambda: DAY + timedelta(days))


def test_the_first_attempt_counts_and_a_changed_clock_loses_nothing():
    store = Store()
    for days in range(3):
        finish(on(store, days).start_daily(), days)
    assert [on(store, days).daily().streak for days in (2, 3, 4, -400, 1, 2)] == [3, 3, 0, 3, 3, 3]
    again = on(store, 0).start_daily()
    assert again.step is Step.DEBRIEF and not again.match.practice
    assert finish(on(store, 2).start_daily(DAY - timedelta(1)), 0).match.practice
    finish(on(store, 900).start_daily(), 0)
    assert on(store, 2).daily().streak == 3


def test_a_second_copy_loses_nothing():
    with closing(Store(own_path())) as one, closing(Store(own_path())) as other:
        first = on(one, 0).start_daily()
        first.move(Move("see"))
        second = on(other, 0).start_daily()
        first.move(Move("see"))
        assert "practice" in second.move(Move("see"))
        finish(second, 1), finish(first, 0)
        assert on(other, 0).start_daily().match.round.moves == first.match.round.moves
        assert on(one, 0).daily().streak == 1 and len(one.rows("SELECT * FROM results")) == 2


@given(st.sets(st.integers(-8, 0)))
def test_a_streak_is_the_run_that_reaches_today_or_yesterday(days):
    end = 0 if 0 in days else -1
    run = next(length for length in range(20) if end - length not in days)
    assert Daily(DAY, frozenset(DAY + timedelta(day) for day in days)).streak == run
