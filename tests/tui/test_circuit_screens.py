"""The circuit, as a player meets it: by key, by mouse and line by line."""

import random
import re

import pytest
from msgspec.structs import replace

from bayes_arcade.core.circuit import dealing
from bayes_arcade.core.circuit.content import content
from bayes_arcade.core.circuit.seat import Seat
from bayes_arcade.tui.circuit import art
from bayes_arcade.tui.drawing.canvas import Canvas
from bayes_arcade.tui.routes import Place, ToRun
from tests.balance import bots
from tests.support.driving import Game, in_terminal
from tests.support.runs import reach, seated, stored

BOSSES = [boss.name for boss in content().bosses]


def at(run, **options):
    return Game(start=lambda player: ToRun(stored(player.store, run)), **options)


def test_a_newcomer_is_taught_plays_a_whole_run_and_starts_another_with_one_key():
    game = Game()
    assert "Start here" in game.text and "under the cup" in game.press("r")
    while "Run over" not in game.text:
        game.press("up enter" if "the shop" in game.text.splitlines()[0] else "enter")
        assert "…" not in game.text or "The rolls:" in game.text or "go on" in game.text, game.text
    assert all(
        line in game.text for line in ("Perfect play should lose", "Your play should lose", "You lost")
    )
    assert "table 1 of 12" in game.press("enter") and len(game.player.standing().runs) == 2
    assert "Continue: The circuit, at table 1 of 12" in game.press("escape")


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
@pytest.mark.parametrize("boss", BOSSES)
def test_a_boss_fits_and_the_screen_does_not_depend_on_the_hidden_luck(boss, size):
    charms = ["Sleeve", "Crystal", "Back Door", "Lead Shot", "Piggy Bank"]
    run = seated("fit", boss=boss, charms=charms, cards=[card.name for card in content().cards], stakes=3)
    terms, said = run.sitting.terms, Seat(Seat(run.sitting).play(0)).position.events
    others = (replace(run.sitting, luck=dealing.draw_luck(terms, number)) for number in range(200))
    twin = next(
        one
        for one in others
        if one.luck.world != run.sitting.luck.world and Seat(Seat(one).play(0)).position.events == said
    )
    games = [at(one, size=size) for one in (run, replace(run, sittings=(*run.sittings[:-1], twin)))]
    for keys in ("", "1", "right", "up", "right", "?"):
        first, second = (game.press(keys) for game in games)
        assert first == second and "…" not in first, first
        assert keys == "?" or boss in first


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (140, 40)])
def test_no_shop_is_cut_off_whoever_is_next(size):
    game, bosses = at(run := reach(bots.PERFECT, "shops", "shop"), size=size), set()
    for number in range(24):
        later = replace(run, seed=str(number), sittings=run.sittings * (3 + number % 3 * 4 - number % 4 // 3))
        game.screen.run_session._record(
            replace(later, shop=dealing.stock(later), charms=content().charms[number:][:5])
        )
        bosses.add(game.screen.stock.routes[0].host.name)
        for keys in ("right" if number % 8 < 6 else "down", "left", "right"):
            assert "…" not in game.press(keys), game.text
    assert "The Stranger" in bosses


def test_the_fog_shows_chips_and_no_chances():
    game = at(seated("fog", boss="The Fog"))
    for keys in ("", "enter", "up"):
        assert not re.search(r"(?<!yes )\b\d+%|in 100", game.press(keys))
    assert "chips" in game.text


def test_every_card_and_charm_fits_the_narrowest_place():
    for ware in (*content().cards, *(card.sharpened() for card in content().cards), *content().charms):
        canvas, is_charm = Canvas(12, 7), ware in content().charms
        (art.charm if is_charm else art.card_in_deck)(canvas.area, ware, is_chosen=False)
        shown = re.findall(r"[^\s│]+", " ".join(canvas.lines()))
        assert all(
            word in shown for word in (ware.gist if is_charm else f"{ware.title} {ware.brief}").split()
        )


def test_the_shop_by_mouse_and_a_spare_enter_buys_nothing():
    run = replace(reach(bots.PERFECT, "mouse", "shop"), coins=99)
    game, card, charm = at(run), run.shop.cards[1], run.shop.charms[0]
    session = game.screen.run_session
    game.press("enter")
    assert session.run == run
    for name in (card.name, charm.name, "Drop a card"):
        game.click(name), game.click(name)
    assert "choose a card to drop" in game.text
    game.click("High Bar"), game.click("High Bar")
    assert session.run.deck == (run.deck[0], *run.deck[2:], card) and session.run.charms == (charm,)
    assert "sells for" in " ".join(game.press("d").split())
    assert not (game.press("enter") and session.run.charms)
    game.press("escape")
    game.click(run.shop.routes[1].room)
    assert "table 2 of 12" in game.click(run.shop.routes[1].room)


def test_a_costly_move_is_replayed_and_leads_back_to_the_ending():
    game = at(bots.RANDOM.run("regret"))
    ending = game.press("down")
    assert ending.count("Replay") == 3 and "replay of table" in game.press("enter")
    while "replay of table" in game.text:
        game.press("enter")
    assert game.text == ending


def test_giving_up_takes_two_presses_running():
    game = Game(start=lambda player: Place.CIRCUIT)
    assert "again" in game.press("g") and "table 1" in game.press("right g")
    assert "gave up" in game.press("g")


def test_the_lobby_opens_once_there_is_a_choice_and_keeps_its_locks():
    game = Game()
    stored(game.store, next(run for seed in "abcdefg" if len((run := bots.PERFECT.run(seed)).reviews) > 9))
    assert "a new run" in game.press("r") and "locked" in game.press("left enter")
    assert "Gossip, stakes 2" in game.press("left down enter")


@pytest.mark.parametrize("picks", ["first", "last", "random"])
def test_a_bot_that_picks_numbers_reaches_the_end(picks, run, monkeypatch, capsys):
    rng, said = random.Random(1), []

    def readline(_self, _limit):
        said.append(capsys.readouterr().out)
        numbers = re.findall(r"(\d+)\) ", said[-1].splitlines()[-1])
        assert said[-1].splitlines()[-1].startswith(">") and "Error" not in said[-1] and len(said) < 400
        return {"first": numbers[0], "last": numbers[-1], "random": rng.choice(numbers)}[picks]

    monkeypatch.setattr(
        "io.TextIOWrapper",
        type(
            "Bot",
            (),
            {"readline": readline, "__init__": lambda *_, **__: None, "reconfigure": lambda *_, **__: None},
        ),
    )
    outcome = run("circuit --plain --seed lines")
    assert outcome.status == 0 and re.search("^Run over", outcome.out, re.MULTILINE)
    assert "The circuit: 0 won of 1 run" in run("stats").out


@pytest.mark.parametrize(
    ("options", "words"),
    [("--deck mizer", 'did you mean "miser"'), ("--stakes 9", "--stakes"), ("--stakes tin", "penny")],
)
def test_a_wrong_start_is_named(refusal, options, words):
    assert words in refusal(f"circuit --plain {options}")


def test_another_deck_does_not_replace_an_unfinished_run(run, refusal):
    assert run("circuit --plain --seed kept", "1\n").status == 0
    assert "unfinished" in refusal("circuit --plain --deck gossip")
    assert "seed kept" in run("circuit --plain").out


def test_an_answer_lands_with_a_beat_and_survives_a_kill():
    with in_terminal("circuit --seed beat") as terminal:
        terminal.wait_for("under the cup")
        terminal.press("\r", quiet=0, patience=0)
        terminal.wait_for("“...”")
        terminal.wait_for("times in 100")
        shown = re.search("“(Yes|No).”", terminal.text)[0]
    with in_terminal("circuit") as terminal:
        terminal.wait_for(shown)
        assert "2 plays" in terminal.text


@pytest.mark.parametrize("keys", ["", "d", "enter up enter", "up enter enter right", "g g", "g g d"])
def test_every_screen_of_a_run_survives_any_window(keys):
    game = Game(start=lambda player: Place.CIRCUIT)
    before = game.press(keys)
    for size in ((1, 1), (30, 8), (76, 22), (250, 70), (77, 60), (200, 22), (120, 38)):
        game.resize(*size)
    assert game.resize(80, 24) == before
