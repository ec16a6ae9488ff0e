"""Deals the hidden die's rounds."""

from dataclasses import replace

from bayes_arcade.core.games.die.dice import HANDFUL, die_scenario, handful
from bayes_arcade.core.games.die.settings import Props, Table
from bayes_arcade.core.inference.belief import logs_of
from bayes_arcade.core.inference.scenario import PRIZE, prizes_for
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import Dealer
from bayes_arcade.core.wording import listed, rate


def deal(dealer: Dealer) -> Case:
    """A die drawn from a bag, with rolls for sale."""
    table = dealer.settings(Table)
    bag = table.bag or [1] * len(table.dice)
    prizes = table.prizes or PRIZE
    scenario = die_scenario(table.dice, table.cost, table.noise)
    names = scenario.hypotheses
    scenario = replace(scenario, log_prior=logs_of(bag), payoffs=prizes_for(names, prizes), limit=table.limit)

    contents = listed(f"{amount}× {name}" if table.bag else name for amount, name in zip(bag, names))
    story = f"The croupier draws one die from a bag: {contents}. "
    story += f"Name it for {'its bounty' if table.prizes else 100}. Each roll costs {table.cost}."
    if table.prizes:
        story += f" He has time for only {table.limit}."
    if table.handful:
        scenario = replace(scenario, tests=(*scenario.tests, handful(table.dice, table.handful)))
        story += f" For {table.handful}, he throws it {HANDFUL} times and tells you the highest."
    if table.noise:
        story += (
            f" He mumbles: {rate(table.noise)} of his reports are just a random number "
            f"from 1 to {max(table.dice)}."
        )
    return replace(
        dealer.case(scenario, story, props=Props(dice=table.dice, bag=bag, noise=table.noise)),
        live=table.live,
        ask="" if table.live else "How likely is it that the die is the {}?",
        ask_after=table.ask_after,
        about_call=bool(table.noise),
        noun="round",
    )
