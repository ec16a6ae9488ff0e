import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from pytest import approx

from bayes_arcade.core.games.registry import GAMES, all_levels, deal, find_level
from bayes_arcade.core.play.case import Move
from bayes_arcade.core.play.debrief import standings
from bayes_arcade.core.play.match import Match
from bayes_arcade.core.play.view import view_of
from bayes_arcade.core.player import Player
from bayes_arcade.core.storage.journal import Journal
from bayes_arcade.core.storage.profile import read_profile
from bayes_arcade.core.storage.store import Store, own_path
from bayes_arcade.tui.routes import ToMatch
from tests.support.driving import Game
from tests.support.history import perfect, play_match

DIE, BRUNCH = find_level("die", "1"), find_level("brunch", "1")
VERSION_1 = Path(__file__).parents[1] / "fixtures" / "player-v1.sqlite3"


@pytest.fixture
def store():
    with closing(Store(own_path())) as store:
        yield store


@pytest.mark.parametrize("level", all_levels(), ids=lambda level: level.key)
def test_a_match_comes_back_whole(store, level):
    journal = play_match(store, level, "kept", rounds=2)
    journal.go_on()
    journal.move(Move("hint"))
    back = Journal.resume(store, store.unfinished()[0].id).match
    assert back.reviews == journal.match.reviews
    assert list(map(view_of, back.rounds)) == list(map(view_of, journal.match.rounds))


def test_a_version_1_store_opens_whole_with_no_dealing(home, run, monkeypatch):
    home.mkdir()
    shutil.copy(VERSION_1, own_path())
    monkeypatch.setattr("bayes_arcade.core.draws.noise", None)
    stats = json.loads(run("stats --json").out)
    assert stats["rounds"] == 14
    assert sum(one["score"] for one in stats["history"]) == approx(222.38)
    with closing(Store(own_path())) as store:
        arcade = Game(store)
        assert arcade.visit.settings["theme"] == "light"
        assert "Continue" in arcade.press()
        assert len(Journal.resume(store, store.unfinished()[0].id).match.round.events) == 2
        arcade.press("p left")
        for one in reversed(read_profile(store).history):
            assert "retry" in arcade.press("enter down")
            assert arcade.screen.debrief.review.ledger.score == one.score
            arcade.press("escape down")


def test_every_match_that_1_0_0_left_unfinished_plays_to_its_end(home, run):
    home.mkdir()
    shutil.copy(VERSION_1.with_name("player-v1-every-level.sqlite3"), own_path())
    with closing(Store(own_path())) as store:
        arcade, left = Game(store), store.unfinished()
        for match in left:
            assert "round" in arcade.do(lambda: arcade.app.go(ToMatch(arcade.player.resume(match.id))))  # noqa: B023
            assert "Continue" in arcade.press("escape")
        Game.running.pop().close()
        for match in left:
            subject = "jury" if match.game == "file" else f"{match.game} --level {match.level}"
            assert "Match over" in run(f"play {subject} --seed {match.seed} --plain", "2\n" * 300).out
        assert len(left) > 20 and not store.unfinished()


def test_two_copies_in_one_match_lose_nothing(store):
    first = Journal.begin(store, Match.start(DIE, "twice", deal(DIE, "twice", 0)))
    first.record(first.match.apply(Move("buy")))
    with closing(Store(own_path())) as other:
        second = Journal.resume(other, other.unfinished()[0].id)
        first.record(first.match.apply(Move("buy")))
        second.record(second.match.apply(Move("hint")))
        second.record(second.match.apply(Move("buy")))
    kept = [Journal.resume(store, match.id).match for match in sorted(store.unfinished())]
    assert [(match.round.moves, match.practice) for match in kept] == [
        (first.match.round.moves, False),
        (second.match.round.moves, True),
    ]


def test_two_copies_that_start_one_seed_count_once(store):
    journals = [Journal.begin(store, Match.start(DIE, "same", deal(DIE, "same", 0))) for _ in range(2)]
    for journal in journals:
        journal.record(journal.match.apply(Move("buy")))
    assert [match.practice for match in sorted(store.unfinished())] == [0, 1]


def test_a_seen_seed_is_practice_and_earns_nothing(store):
    first = play_match(store, DIE, "again").match
    second = play_match(store, DIE, "again").match
    profile = read_profile(store)
    assert (first.practice, second.practice) == (False, True)
    assert (len(profile.history), len(profile.judged), profile.bests["die:1"].matches) == (10, 5, 1)


def test_quitting_cannot_dodge_a_round(store):
    arcade = Game(store)
    position = arcade.press("right enter space space")
    assert Game(store).press("enter") == position
    assert Game(store).press("down enter") == position


def test_certain_estimates_survive(store, run):
    play_match(store, BRUNCH, "sure", choose=lambda _, rng: Move("answer", rng.choice([0, 1])))
    answers = [review.marks[0].answer for review in Journal.resume(store, 1).match.counted]
    bins = json.loads(run("stats --json").out, parse_constant=pytest.fail)["calibration"]
    assert (bins[0]["count"], bins[-1]["count"]) == (answers.count(0), answers.count(1)) != (0, 7)
    assert len(answers) == 7


def newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")


def scribbled(path):
    saved = bytearray(path.read_bytes())
    saved[4096 * 4 : 4096 * 9] = b"x" * 4096 * 5
    path.write_bytes(saved)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (newer, "newer release"),
        (foreign, "damaged"),
        (scribbled, "damaged"),
        (lambda path: path.write_text("hello" * 99), "damaged"),
    ],
)
def test_a_store_that_cannot_be_used_is_left_alone_and_play_goes_on(run, refusal, spoil, words):
    with closing(Store(own_path())) as store:
        play_match(store, DIE, "old")
    spoil(own_path())
    before = own_path().read_bytes()
    played = run("play die --plain", "roll\nroll\n")
    assert played.out.count("says the croupier") == 2
    for message in (played.out, refusal("stats")):
        assert words in message and str(own_path()) in message
    assert own_path().read_bytes() == before


def test_a_full_disk_is_announced_and_nothing_is_lost_once_there_is_room(store):
    arcade = Game(store)
    store.rows("PRAGMA max_page_count = 1")
    assert "Progress is not being saved" in arcade.press(
        "v " + "right " * GAMES.index("coin") + "enter space"
    )
    assert "not saving" in arcade.press("space")
    store.rows("PRAGMA max_page_count = 100000")
    assert "not saving" not in arcade.press("space")
    assert len(Journal.resume(store, store.unfinished()[0].id).match.round.moves) == 3


def test_a_folder_that_cannot_be_made(home, run):
    home.write_text("a file is in the way")
    assert "Progress is not being saved" in run("play die --plain", "roll\n").out


def test_settings_persist(store):
    Game(store).press("o enter")
    assert Game(store).visit.settings["theme"] == "light"


def test_export_is_safe_for_a_spreadsheet_and_erase_needs_a_yes(store, run):
    play_match(store, DIE, "=cmd|x")
    rows = list(csv.DictReader(io.StringIO(run("stats --csv").out)))
    assert [row["seed"] for row in rows] == ["'=cmd|x"] * 5
    assert run("stats --erase", "n\n").status == 1 and len(read_profile(store).history) == 5
    assert run("stats --erase", "y\n").status == 0 and not read_profile(store).history
    assert not any(b"=cmd|x" in path.read_bytes() for path in own_path().parent.iterdir())


def test_export_and_erase_on_screen(store):
    play_match(store, DIE, "mine")
    arcade = Game(store)
    assert "Saved 5 rounds" in arcade.press("p x enter")
    assert "File exists" in arcade.press("x enter")
    assert "5 rounds" in arcade.press("escape e n o enter")
    assert "0 rounds" in arcade.press("ctrl+u e r a s e enter")


def test_stats_on_an_empty_store_write_nothing(home, run):
    assert json.loads(run("stats --json").out)["rounds"] == 0
    assert not home.exists()


def test_a_move_that_met_a_lock_is_saved_on_leaving(store):
    arcade = Game(store)
    arcade.press("v right enter space")
    store.rows("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(own_path())) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "has locked" in arcade.press("space").replace("\n", "")
    assert "6 spent" in arcade.press("escape escape enter")


def test_a_fork_does_not_repeat_finished_rounds(store):
    first = play_match(store, DIE, "twice", rounds=2)
    first.go_on()
    for session in (first, first_again := Player(store).resume(store.unfinished()[0].id)):
        assert bool(session.move(Move("buy"))) == (session is first_again)
    assert len(read_profile(store).history) == 2
    assert [len(Journal.resume(store, match.id).match.reviews) for match in store.unfinished()] == [2, 2]


def test_a_scenarios_match_is_continued_too(run):
    run("play jury --plain", "teller\n")
    assert "2 spent" in run("play jury --plain").out


@pytest.mark.parametrize("is_wild", [True, False])
def test_a_first_guess_is_left_out_of_the_profile_and_the_standings(store, is_wild):
    def wild_at_first(round_, rng):
        return Move("answer", 0.99) if round_.case.is_warm_up and is_wild else perfect(round_, rng)

    play_match(store, BRUNCH, "maple", choose=wild_at_first)
    profile, rows = read_profile(store), standings(Journal.resume(store, 1).match)
    assert not profile.slips and len(profile.judged) == sum(one.count for one in profile.bins) == 7
    assert rows[1][1:] == rows[2][1:] and {rows[1][0], rows[2][0]} == {"You", "Bayes"}


def test_a_retry_leaves_out_the_teaching_and_a_story_played_again_keeps_it(store):
    play_match(store, BRUNCH, "maple")
    match, story = Journal.resume(store, 1).match, Player(store).start_story("taxi").match
    assert match.level.teaching(0) and not match.retry(1).teaching
    assert replace(story, practice=True).teaching == story.teaching != ""
