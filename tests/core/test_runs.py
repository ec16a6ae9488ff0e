"""A run from start to end: the shop, saving, unlocks and the ending."""

import random
import subprocess
import sys
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace
from pytest import approx

from bayes_arcade.core.circuit import dealing, saving, shop, unlocks
from bayes_arcade.core.circuit.content import content
from bayes_arcade.core.circuit.ending import Ending
from bayes_arcade.core.circuit.seat import Seat
from bayes_arcade.core.circuit.session import FORKED
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.player import Player
from bayes_arcade.core.storage.runs import Standing
from bayes_arcade.core.storage.store import Store, StoreError, own_path
from tests.balance import bots
from tests.support.runs import reach, stored


def step(session, rng):
    """One legal move, at random."""
    run = session.run
    if run.stage == "reveal":
        session.go_on()
    elif run.stage == "table" and run.sitting.pile and not run.sitting.played:
        session.swap(rng.randrange(4))
    elif run.stage == "table" and session.seat.position.open_plays:
        session.play(*rng.choice(list(session.seat.position.open_plays)))
    elif run.stage == "table":
        session.call(bots.likeliest(session.seat))
    else:
        items = [*run.shop.cards, *run.shop.charms, "drop", "heart"]
        affordable = [item for item in items if not shop.obstacle(run, item, 0)]
        session.buy(rng.choice(affordable)) if affordable else session.leave(rng.randrange(2))


@pytest.mark.parametrize("seed", ["one", "two"])
def test_a_run_reopened_after_every_move_is_the_same_run(seed):
    steady, stages = Player(Store()).start_run(seed), set()
    rngs = random.Random(seed), random.Random(seed)
    while steady.run.stage != "over":
        with closing(Store(own_path())) as store:
            reopened = Player(store).start_run(seed if not stages else None)
            assert reopened.run == steady.run
            stages.add(steady.run.stage)
            step(steady, rngs[0]), step(reopened, rngs[1])
    assert stages == {"table", "reveal", "shop"} and reopened.run == steady.run


KILLED = """
import os, random, sys
from bayes_arcade.core.player import Player
from bayes_arcade.core.storage.store import Store, own_path
from tests.core.test_runs import step

store, left = Store(own_path()), int(sys.argv[1])

def trace(statement):
    global left
    left -= statement.startswith(("UPDATE", "COMMIT"))
    if left < 0:
        os.kill(os.getpid(), 9)

session = Player(store).start_run("killed")
store._database.set_trace_callback(trace)
while True:
    step(session, random.Random(str(session.run)))
"""


def test_kill_9_in_the_middle_of_saving_leaves_the_run_as_it_was_last_shown(request):
    steady, stages = Player(Store()).start_run("killed"), set()
    for statements in (5, 6, 3, 2, 2, 9, 8):
        killed = subprocess.run([sys.executable, "-c", KILLED, str(statements)], cwd=request.config.rootpath)
        for _ in range(statements // 2):
            step(steady, random.Random(str(steady.run)))
        with closing(Store(own_path())) as store:
            assert killed.returncode == -9 and Player(store).start_run().run == steady.run
        stages.add(steady.run.stage)
    assert {"table", "shop"} <= stages


def test_a_first_hand_cannot_be_dodged_and_a_second_go_at_a_seed_is_practice():
    player = Player(Store())
    first = player.start_run()
    assert player.start_run().run == first.run and not first.is_practice
    first.give_up()
    again = player.start_run(first.run.seed)
    assert again.is_practice and again.run.sitting == first.run.sitting
    assert Ending(first).headline == "Run over: you gave up after 0 tables."


def test_what_is_to_come_does_not_depend_on_how_a_table_was_played_or_on_unlocks():
    shops = [
        reach(bot, "same", "shop", 1, clean=clean).shop
        for bot, clean in ((bots.RANDOM, 0), (bots.PERFECT, 99))
    ]
    assert shops[0] == shops[1]


def test_a_swap_brings_the_next_card_once_and_leaves_the_die_as_it_was():
    session = Player(Store()).start_run("swap")
    before = session.run.sitting
    session.swap(2)
    after = session.run.sitting
    assert after.terms.hand == (*before.terms.hand[:2], before.pile[0], *before.terms.hand[3:])
    assert (after.luck.world, after.luck.rolls[3]) == (before.luck.world, before.luck.rolls[3])
    with pytest.raises(InputError, match="no swap left"):
        session.swap(0)
    other = Player(Store()).start_run("swap")
    other.play(0)
    with pytest.raises(InputError, match="before any is played"):
        other.swap(1)


def test_only_good_play_at_fair_odds_is_called_robbed():
    for bot, is_ever_robbed in ((bots.RANDOM, False), (bots.PERFECT, True)):
        endings = [Ending(stored(Store(), bot.run(f"robbed{number}"))) for number in range(14)]
        robbed = [one for one in endings if "robbed" in one.verdict]
        assert bool(robbed) == is_ever_robbed and not any(
            one.odds or one.session.run.is_won for one in robbed
        )


def test_a_second_copy_goes_on_as_practice_and_neither_loses_a_move():
    player = Player(Store())
    one, other = player.start_run("twice"), player.start_run("twice")
    one.play(0)
    other.play(1)
    assert (one.news, other.news, other.is_practice) == ("", FORKED, True)
    assert [player.resume_run(row.id).run for row in player.standing().runs] == [one.run, other.run]


def test_a_record_holds_every_field_and_one_that_is_not_understood_is_refused():
    store, run = Store(), replace(reach(bots.PERFECT, "kept", "shop", 4), charms=content().charms)
    assert saving.unpack(saving.pack(run)) == run
    saved = msgspec.msgpack.decode(saving.pack(run))
    for change in ({"mood": 1}, {"version": 99}, {"rules": {"luck": 1}}, {"coins": None}):
        stored(store, run)
        store.rows("UPDATE runs SET record = ?", [msgspec.msgpack.encode(saved | change)])
        with pytest.raises(StoreError, match="damaged"):
            Player(store).start_run()
        store = Store()


def test_the_shop_takes_its_price_and_says_why_it_will_not_sell():
    run = replace(reach(bots.PERFECT, "shop", "shop"), coins=200, hearts=7)
    card, (charm, _, rare) = run.shop.cards[0], run.shop.charms
    bought = shop.buy(shop.buy(run, card, 0), charm, 0)
    assert (bought.deck[-1], bought.charms, bought.coins) == (card, (charm,), 200 - card.price - charm.price)
    assert shop.sell(bought, charm).coins == bought.coins + charm.price // 2
    assert shop.buy(run, "sharpen", 0, 1).deck[1].title == f"{run.deck[1].name}+"
    assert shop.buy(run, "drop", 0, 0).deck == run.deck[1:]
    assert (shop.buy(run, "heart", 0).hearts, shop.price(run, "heart")) == (
        8,
        content().house.heart_price / 2,
    )
    assert shop.buy(run, rare, rare.unlock).charms == (rare,)
    for refused, item, words in [
        (bought, card, "Sold"),
        (run, rare, "unlocks at"),
        (replace(run, coins=card.price - 1), card, "1 coin short"),
        (replace(run, hearts=8), "heart", "whole"),
        (replace(run, deck=run.deck[:5]), "drop", "needs 5"),
        (replace(run, charms=content().charms[-5:]), charm, "sell one"),
        (shop.buy(run, "drop", 0), "drop", "Once a visit"),
        (replace(run, deck=(card.sharpened(), *run.deck)), "sharpen", "sharp already"),
    ]:
        with pytest.raises(InputError, match=words):
            shop.buy(refused, item, 0)


def test_skill_unlocks_even_in_a_lost_run_and_practice_does_not():
    runs = (bots.PERFECT.run(f"lost{number}") for number in range(99))
    lost = next(run for run in runs if not run.is_won and len(run.reviews) >= 10)
    store = Store()
    ending = Ending(stored(store, lost))
    assert all(name in ending.unlocked for name in ("Gossip deck", "Plaster charm", "Copper stakes"))
    assert "Your play was perfect" in ending.verdict and not ending.regrets
    assert ending.account[0][1] == approx(ending.account[1][1]) and ending.account[2][1] >= 4
    before = Standing.read(store).clean
    assert stored(store, lost).is_practice and Standing.read(store).clean == before
    assert unlocks.highest_stakes(Standing.read(store)) == 2
    assert not Player(store).start_run("a", content().decks[1], 2).is_practice
    assert Player(store).start_run("b", content().decks[2], 1).is_practice
    assert Player(store).start_run("c", content().decks[0], 3).is_practice
    store.erase()
    assert not Standing.read(store).runs


def test_the_costliest_moves_replay_from_where_they_were_made_and_change_nothing():
    store = Store()
    session = stored(store, bots.RANDOM.run("regret"))
    regrets, before = Ending(session).regrets, store.rows("SELECT * FROM runs")
    losses = sorted((move.loss for review in session.run.reviews for move in review.moves), reverse=True)
    assert [regret.move.loss for regret in regrets] == losses[:3]
    for table, made, move in regrets:
        replay = session.replay(table, made)
        advice = replay.seat.coach.advise(replay.seat.position.events)
        assert advice.best_move(replay.seat.table.scenario) == move.best
        assert replay.seat.position.events == Seat(session.run.sittings[table]).position.events[:made]
        replay.call(0)
    table, made, _ = regrets[0]
    assert len({session.replay(table, made).run.sitting.luck.world for _ in range(30)}) > 1
    assert store.rows("SELECT * FROM runs") == before


def test_a_route_is_played_as_it_was_posted():
    for number in range(12):
        for run in bots.RANDOM.steps(f"posted{number}", deck=number % 3, stakes=number % 5 + 1, clean=99):
            for index, route in enumerate(run.shop.routes if run.shop else ()):
                posting = shop.leave(run, index).sitting.terms.posting
                assert posting == dealing.posted(run, route) and 3 <= len(posting.answers) <= 5
