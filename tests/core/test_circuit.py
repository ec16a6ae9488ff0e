"""The circuit's maths, against fractions, enumeration and simulation that share none of its code."""

import random
from fractions import Fraction
from functools import cache
from itertools import pairwise, permutations, product
from statistics import fmean, stdev

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from pytest import approx

from bayes_arcade.core.circuit import dealing
from bayes_arcade.core.circuit.content import content
from bayes_arcade.core.circuit.run import Sitting
from bayes_arcade.core.circuit.seat import Seat
from bayes_arcade.core.circuit.table import Table
from tests.balance import bots
from tests.support.runs import seated

CONTENT = content()


def is_among(of, value):
    words = of.replace(",", "").split()
    if words[0] in ("above", "below"):
        return value > int(words[1]) if words[0] == "above" else value < int(words[1])
    if "to" in words:
        return int(words[0]) <= value <= int(words[2])
    named = {"odd": value % 2 == 1, "prime": value in (2, 3, 5, 7, 11)}
    return named[of] if of in named else str(value) in words


def says_yes(card, rolls):
    hits = [is_among(card.of, roll) for roll in rolls]
    return {
        "any": any(hits),
        "all": all(hits),
        "most": 2 * sum(hits) > len(rolls),
        "average": is_among(card.of, Fraction(sum(rolls), len(rolls))),
        "gap": is_among(card.of, max(rolls) - min(rolls)),
        "step": any(is_among(card.of, abs(a - b)) for a, b in pairwise(rolls)),
        "variety": card.of.isdecimal() and len(set(rolls)) <= int(card.of),
    }[card.ask]


def test_there_is_enough_of_everything():
    assert len(CONTENT.faces) >= 20 and len(CONTENT.cards_for_sale) >= 30 and len(CONTENT.charms) >= 15
    assert (len(CONTENT.bosses), len(CONTENT.decks), len(CONTENT.stakes)) == (7, 3, 5)
    names = [one.name for one in (*CONTENT.cards, *CONTENT.charms)]
    assert len(set(names)) == len(names)
    assert {boss.name for seed in range(60) for boss in dealing.bosses(str(seed))} == {
        one.name for one in CONTENT.bosses
    }


@pytest.mark.parametrize("card", CONTENT.cards, ids=lambda card: card.name)
def test_a_cards_chances_and_answers_follow_from_its_question(card):
    rng = random.Random(card.name)
    assert dealing.power(card.sharpened()) > dealing.power(card)
    card = card.fitted(rng.sample(CONTENT.dice(), 4))
    for die in rng.sample(CONTENT.dice(), 3):
        short = replace(card, rolls=min(card.rolls, 4 if len(die.faces) < 8 else 3))
        every = list(product(die.faces, repeat=short.rolls))
        assert [short.answer(rolls) for rolls in every] == [says_yes(short, rolls) for rolls in every]
        assert short.chance(die) == sum(says_yes(short, rolls) for rolls in every) / len(every)
        sharp = card.sharpened()
        seen = fmean(says_yes(sharp, rng.choices(die.faces, k=sharp.rolls)) for _ in range(300))
        assert sharp.chance(die) == approx(seen, abs=0.11)


class Oracle:
    """The rules as the manual gives them, played out over every sequence of cards and answers."""

    def __init__(self, terms):
        self.terms, self.rules, posting = terms, terms.rules, terms.posting
        bag, self.answers = posting.bag, len(posting.bag) + bool(posting.coat)
        if self.rules.fists:
            worlds = [(a, (bag[b], bag[c]), posting.copies[a]) for a, b, c in permutations(range(3))]
        else:
            worlds = [(index, (die,), posting.copies[index]) for index, die in enumerate(bag)]
            worlds += [(len(bag), (die,), Fraction(1, len(posting.coat))) for die in posting.coat]
        self.truths, self.held, weights = zip(*worlds)
        self.prior = [Fraction(weight) / sum(weights) for weight in weights]
        self.calls = range(self.answers + self.rules.may_walk)
        self.value, self.weights, self.pay = map(cache, (self.value, self.weights, self.pay))

    def pay(self, call, truth):
        terms, rules, posting = self.terms, self.rules, self.terms.posting
        coins, halves = 0, 1 if posting.risk < 4 else 2
        if call == truth:
            coins = posting.prize * (3 if truth == posting.wanted else 1)
            is_mended = rules.mends and truth == len(posting.bag) - 1 and terms.hearts < rules.hearts
            halves = -1 if is_mended else 0
        elif call < self.answers:
            coins, halves = rules.consolation, posting.risk + rules.hurts + 2 * (truth == posting.wanted)
            halves -= rules.near_miss and abs(call - truth) == 1
        if halves >= terms.hearts:
            return coins - terms.last_heart_price - Fraction(terms.heart_price * max(terms.hearts - 2, 0), 2)
        return coins - Fraction(terms.heart_price * halves, 2)

    def weights(self, history):
        if not history:
            return self.prior
        (card, fist, is_yes), lies, echo = (
            history[-1],
            *(Fraction(one).limit_denominator(999) for one in (self.rules.lies, self.rules.echo)),
        )
        true = [Fraction(self.terms.hand[card].chance(held[fist])) for held in self.held]
        yes = [one * (1 - lies) + (1 - one) * lies for one in true]
        if len(history) == 2:
            yes = [one * (1 - echo) + echo * history[0][2] for one in yes]
        return [weight * (one if is_yes else 1 - one) for weight, one in zip(self.weights(history[:-1]), yes)]

    def plays_left(self, history):
        cards = ((self.terms.hand[card], "yes" if is_yes else "no") for card, _, is_yes in history)
        return self.rules.plays - sum(not card.is_free and said not in card.refunds for card, said in cards)

    def moves(self, history):
        """Each one's worth from here on, weighted by the chance of getting here."""
        weights, left = self.weights(history), self.plays_left(history)
        calls = [
            sum(
                weight * (self.pay(call, truth) + left * self.rules.spare)
                for weight, truth in zip(weights, self.truths)
            )
            for call in self.calls
        ]
        cards = {
            (index, fist): sum(self.value((*history, (index, fist, said))) for said in (True, False))
            for index, card in enumerate(self.terms.hand)
            if (left or card.is_free)
            and index not in [one[0] for one in history]
            and len(history) < self.rules.answers
            for fist in range(len(self.held[0]))
        }
        return calls, cards

    def value(self, history):
        # Only the first two answers' order can matter.
        if (tidy := (*history[:2], *sorted(history[2:]))) != history:
            return self.value(tidy)
        if not any(self.weights(history)):
            return 0
        calls, cards = self.moves(history)
        return max([*calls, *cards.values()])


def random_table(seed, cards=None):
    """Any boss, any five charms, any stakes and any hearts."""
    rng = random.Random(seed)
    run = seated(
        str(seed),
        boss=rng.choice([None, *(boss.name for boss in CONTENT.bosses)]),
        charms=[charm.name for charm in rng.sample(CONTENT.charms, rng.randint(0, 5))],
        cards=[card.name for card in rng.sample(CONTENT.cards, 8)],
        deck=rng.randrange(3),
        stakes=rng.randint(1, 5),
        hearts=rng.randint(1, 6),
    )
    # A short hand keeps the enumeration quick, so the host's patience is sometimes cut to match.
    rules = replace(run.sitting.terms.rules, answers=rng.choice([2, run.sitting.terms.rules.answers]))
    terms = replace(run.sitting.terms, hand=run.sitting.terms.hand[:cards], rules=rules)
    return Seat(Sitting(terms=terms, luck=dealing.draw_luck(terms, seed))), rng


@given(st.integers())
def test_the_coach_is_exact_for_any_boss_and_charms_and_the_score_adds_up(seed):
    seat, rng = random_table(seed, cards=3)
    oracle, history, loss = Oracle(seat.table.terms), (), 0
    while True:
        reach, advice = sum(oracle.weights(history)), seat.coach.advise(seat.position.events)
        calls, cards = oracle.moves(history)
        spent = (oracle.rules.plays - oracle.plays_left(history)) * oracle.rules.spare
        assert seat.position.plays_left == oracle.plays_left(history)
        assert [value - spent for value in advice.calls] == approx(
            [float(one / reach) for one in calls], abs=1e-9
        )
        ours = {play: advice.tests[test] - spent for play, test in seat.position.open_plays.items()}
        assert ours == approx({play: float(one / reach) for play, one in cards.items()}, abs=1e-9)
        if not cards or rng.random() < 0.15:
            break
        play = rng.choice(list(cards))
        loss += (oracle.value(history) - cards[play]) / reach
        seat = Seat(seat.play(*play))
        history = (*history, (*play, seat.position.answers[-1].is_yes))
    call = rng.choice(oracle.calls)
    review, truth = seat.call(call).review, seat.table.worlds[seat.sitting.luck.world].answer
    assert review.score == approx(
        float(oracle.pay(call, truth) + oracle.plays_left(history) * oracle.rules.spare)
    )
    assert review.par == approx(float(oracle.value(())))
    assert review.loss == approx(float(loss + (oracle.value(history) - calls[call]) / reach), abs=1e-8)
    assert review.score == approx(review.par + review.luck - review.loss, abs=1e-8)


@pytest.mark.parametrize("boss", [None, *(boss.name for boss in CONTENT.bosses)])
def test_answers_come_from_the_rolls_as_often_as_the_table_says(boss):
    """So luck averages nothing, and the hearts that play should lose are those that it does."""
    terms = seated("fair", boss=boss, charms=["No Thanks", "Horseshoe", "Lead Shot"], stakes=3).sitting.terms
    table, luck, excess = Table(terms), [], []
    for number in range(250):
        sitting = Sitting(terms=terms, luck=dealing.draw_luck(terms, "fair", number))
        held = table.worlds[sitting.luck.world].held
        for card, by_fist in zip(terms.hand, sitting.luck.rolls):
            assert all(
                len(rolls) == card.rolls and set(rolls) <= set(die.faces) for rolls, die in zip(by_fist, held)
            )
        done = bots.RANDOM.at_table(sitting, random.Random(number))
        luck.append(done.review.luck)
        excess.append(done.damage / 2 - done.review.expected_hearts)
    for sample in (luck, excess):
        assert abs(fmean(sample)) < 3.5 * stdev(sample) / len(sample) ** 0.5


def test_the_echo_and_the_liar_do_as_they_say():
    echo, liar = (seated("a", boss=boss).sitting.terms for boss in ("The Echo", "The Liar"))
    draws = [(dealing.draw_luck(echo, number), dealing.draw_luck(liar, number)) for number in range(600)]
    assert fmean(one.echoes for one, _ in draws) == approx(2 / 3, abs=0.06)
    assert fmean(lie for _, one in draws for lie in one.lies) == approx(0.1, abs=0.02)
    for luck in [one for one, _ in draws if one.echoes][:20]:
        first, second = Seat(Seat(Seat(Sitting(terms=echo, luck=luck)).play(0)).play(1)).position.answers
        assert first.is_yes == second.is_yes
    for luck in [one for _, one in draws if one.lies[0]][:20]:
        (answer,) = Seat(Seat(Sitting(terms=liar, luck=luck)).play(0)).position.answers
        assert answer.is_yes != says_yes(liar.hand[0], luck.rolls[0][0])


@pytest.mark.parametrize("charm", CONTENT.charms, ids=lambda charm: charm.name)
def test_every_charm_changes_a_tables_scenario(charm):
    def par(seed, charms):
        run = seated(str(seed), boss="The Liar", charms=charms, deck=seed % 2, hearts=5, coins=20)
        return Seat(bots.SPLITTER.swaps(run).sitting).coach.advise(()).value

    assert any(par(seed, [charm.name]) != approx(par(seed, [])) for seed in range(12))


def test_skill_wins_more_runs():
    seeds = [f"quick{number}" for number in range(30)]
    random_, perfect = ([bot.run(seed) for seed in seeds] for bot in (bots.RANDOM, bots.PERFECT))
    assert sum(run.is_won for run in random_) + 8 < sum(run.is_won for run in perfect) < len(seeds)
    assert all(review.loss == 0 and review.is_clean for run in perfect for review in run.reviews)
