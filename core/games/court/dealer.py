"""Deals the court's rounds."""

import tomllib
from dataclasses import replace
from functools import cache

import msgspec
import numpy as np

from bayes_arcade.assets import ASSETS
from bayes_arcade.core.games.court.evidence import ACQUIT, CONVICT, SIDES
from bayes_arcade.core.games.court.settings import Claim, Clue, Clues, ColdHit, Doubt, Echo, TwoDays
from bayes_arcade.core.inference.belief import Floats, logistic, logit, logs_of
from bayes_arcade.core.inference.network import expanded
from bayes_arcade.core.inference.nodes import TRUTH, Node, Row
from bayes_arcade.core.inference.scenario import Scenario, Test
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import Dealer
from bayes_arcade.core.play.questions import choice, estimate
from bayes_arcade.core.wording import percent, rate, times

TITLE = "The fingerprint"
ASK = "How likely is it that Sam is guilty?"
OBJECTION_LOSS = 4.0
CLAIMS = 3  # a round
JURORS = (
    "The foreman",
    "The dentist",
    "The poet",
    "The plumber",
    "The quiet juror",
    "The bookmaker",
    "The vicar",
)
RULINGS = ("let it stand", "object")


def weigh(dealer: Dealer) -> Case:
    """Two findings, each to be given its likelihood ratio."""
    settings = dealer.settings(Clues)
    tests = [_test(dealer, clue) for clue in dealer.shuffled(settings.clues, "clues")[:2]]
    story = (
        "The case is finely balanced: as likely guilty as not. "
        "The clerk reads out two findings, one at a time."
    )
    case = dealer.case(Scenario(TITLE, SIDES, np.zeros(2), tuple(tests)), story, clues=[0, 1])
    questions = []
    for seen, event in enumerate(case.given, 1):
        test, outcome = case.scenario.split(event)
        guilty, innocent = np.exp(case.scenario.log_chances[event]).tolist()
        prior = case.scenario.after(case.given[: seen - 1]).chances[0]
        exact = case.scenario.after(case.given[:seen]).chances[0]
        prompt = f"Weigh “{tests[test].outcomes[outcome]}”: how many times likelier is that if he is guilty?"
        why = (
            f"It happens to {100 * guilty:.0f} of 100 guilty suspects and {100 * innocent:.0f} of 100 "
            f"innocent ones, and {100 * guilty:.0f} ÷ {100 * innocent:.0f} is "
            f"{times(logit(exact) - logit(prior))}. So {rate(prior)} becomes {percent(exact)}."
        )
        lures = {"wrong-way": logistic(2 * logit(prior) - logit(exact))} | (
            {"negative": prior} if outcome else {}
        )
        asked = estimate(case, case.given[:seen], prompt, kind="ratio", revealed=seen - 1)
        questions.append(replace(asked, prior=prior, why=why, lures=lures))
    return replace(case, shown=1, questions=tuple(questions))


def doubt(dealer: Dealer) -> Case:
    """One finding, bystanders for hire, and a verdict under a judge's stakes."""
    settings = dealer.settings(Doubt)
    clue = _test(dealer, dealer.choose(settings.clues, "clue"))
    witness = Test.yes_no(
        "bystander", ("names Sam", "clears Sam"), np.array(settings.bystander) / 100, settings.cost
    )
    jailed, freed, view = settings.stakes
    scenario = Scenario(
        TITLE, SIDES, np.zeros(2), (clue, witness), payoffs=_verdicts(jailed, freed), limit=settings.limit
    )
    story = (
        "Even odds at the start. "
        f"{view} Jailing an innocent man costs {jailed}, and freeing a robber {freed}."
    )
    return replace(dealer.case(scenario, story, clues=[0]), shown=1, ask=ASK, negatives=True)


def two_days(dealer: Dealer) -> Case:
    """Four leads, of which the obvious ones are not the best."""
    settings = dealer.settings(TwoDays)
    outcomes = {clue.name: clue.outcomes for clue in settings.clues}
    tests = tuple(
        Test.yes_no(name, outcomes[name], np.array(chances) / 100, cost, once=True)
        for name, *chances, cost in dealer.shuffled(settings.leads, "order")
    )
    guilty, jailed, freed = settings.stakes
    scenario = Scenario(
        TITLE, SIDES, logs_of([guilty, 100 - guilty]), tests, payoffs=_verdicts(jailed, freed), limit=2
    )
    story = (
        f"{guilty} of 100 suspects like Sam are guilty. You have two days, and each lead takes one. "
        f"Jailing an innocent man costs {jailed}, and freeing a robber {freed}."
    )
    return replace(dealer.case(scenario, story), ask=ASK, negatives=True)


def cold_hit(dealer: Dealer) -> Case:
    """Jurors' claims to judge, and then the chance of guilt."""
    settings = dealer.settings(ColdHit)
    rarity, others = settings.search
    trace = settings.trace
    match = Test.yes_no(trace, ("match", "no match"), [1, 1 / rarity], once=True)
    story = (
        f"Sam's {trace} match the robber's. So would those of 1 innocent person in {rarity:,}. "
        f"Nothing else points to him: any of {others:,} other people in town could as well have done it."
    )
    case = dealer.case(Scenario(TITLE, SIDES, logs_of([1, others]), (match,)), story, known=[0])
    facts = {
        "rarity": f"{rarity:,}",
        "others": f"{others:,}",
        "everyone": f"{others + 1:,}",
        "sure": rate(1 - 1 / rarity),
        "matches": f"{others / rarity:g}",
        "field": f"{others / rarity + 1:g}",
    }
    questions = [
        choice(
            juror.lower(),
            f"{juror}: “{claim.says.format(**facts)}”",
            1,
            losses=dict(zip(RULINGS, (OBJECTION_LOSS, 0.0) if claim.slip else (0.0, OBJECTION_LOSS))),
            why=claim.why.format(**facts),
            slip=claim.slip,
        )
        for claim, juror in zip(dealer.hand(claims(), CLAIMS, "claims"), dealer.shuffled(JURORS, "jurors"))
    ]
    asked = estimate(case, case.given, ASK)
    why = (
        f"Of the {others:,} innocent people, {facts['matches']} would match, beside the 1 robber. "
        f"So 1 of {facts['field']} is {percent(asked.exact)}."
    )
    return replace(case, questions=(*questions, replace(asked, why=why)))


def echo(dealer: Dealer) -> Case:
    """The guard may only be repeating the teller."""
    settings = dealer.settings(Echo)
    guilty, copies = settings.guilty / 100, settings.copies / 100
    outcomes = ("names Sam", "does not")
    eyes = [_row({TRUTH: side}, picks / 100) for side, picks in enumerate(settings.picks)]
    copied = [_row({"copying": 0, "the teller": said}, 1 - said) for said in (0, 1)]
    witnesses = [Node("the teller", outcomes, tuple(eyes)), Node("the guard", outcomes, (*copied, *eyes))]
    tests = tuple(Test(witness.name, outcomes, np.empty(0), once=True) for witness in witnesses)
    scenario = expanded(
        Scenario(TITLE, SIDES, logs_of([guilty, 1 - guilty]), tests),
        [Node("copying", ("yes", "no"), (_row({}, copies),))],
        witnesses,
    )
    habit = f"copies her {rate(copies)} of the time, and otherwise" if copies else "never hears her, and"
    story = (
        f"{100 * guilty:.0f} of 100 suspects like Sam are guilty. The teller testifies first. "
        f"The guard {habit} judges for himself, with eyes as good as hers."
    )
    case = replace(dealer.case(scenario, story, clues=[0, 1]), shown=1, negatives=True)
    first, second = (estimate(case, case.given[:seen], ASK, revealed=seen - 1) for seen in (1, 2))
    alone = scenario.after(case.given[1:]).log_odds(0) - logit(guilty)
    real = logit(second.exact) - logit(first.exact)
    why = f"Alone, the guard would weigh {times(alone)}; after her, {times(real)}. {second.why}"
    lures = {"twice": logistic(logit(first.exact) + alone)} if abs(real - alone) > 1e-9 else {}
    return replace(case, questions=(first, replace(second, why=why, lures=lures | second.lures)))


@cache
def claims() -> list[Claim]:
    """All that the jurors may say."""
    table = tomllib.loads((ASSETS / "levels" / "claims.toml").read_text(encoding="utf-8"))
    return msgspec.convert(table["claim"], list[Claim])


def _row(when: dict[str, int], chance: float) -> Row:
    return Row(
        {name: (outcome,) for name, outcome in when.items()}, tuple(logs_of([chance, 1 - chance]).tolist())
    )


def _test(dealer: Dealer, clue: Clue) -> Test:
    chances = dealer.choose(clue.chances, f"chances of {clue.name}")
    return Test.yes_no(clue.name, clue.outcomes, np.array(chances) / 100, once=True)


def _verdicts(jailed: float, freed: float) -> dict[str, Floats]:
    return {CONVICT: np.array([0.0, -jailed]), ACQUIT: np.array([-freed, 0.0])}
