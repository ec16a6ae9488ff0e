"""Hidden die: pay for rolls, then name the die."""

from dataclasses import replace

from bayes_arcade.core.belief import logs_of
from bayes_arcade.core.dice import die_scenario
from bayes_arcade.core.play.case import Case
from bayes_arcade.core.play.dealer import Dealer
from bayes_arcade.core.scenario import PRIZE, prizes_for
from bayes_arcade.core.wording import listed, rate


def deal(dealer: Dealer) -> Case:
    dice, cost, noise = dealer["dice"], dealer["cost"], dealer["noise"] or 0
    bag = dealer["bag"] or [1] * len(dice)
    prizes = dealer.shuffled(dealer["prizes"], "prizes") if dealer["prizes"] else PRIZE
    scenario = die_scenario(dice, cost, noise)
    names = scenario.hypotheses
    scenario = replace(
        scenario, log_prior=logs_of(bag), payoffs=prizes_for(names, prizes), limit=dealer["limit"]
    )

    contents = listed(f"{amount}× {name}" if dealer["bag"] else name for amount, name in zip(bag, names))
    story = f"The croupier draws one die from a bag: {contents}. "
    story += f"Name it for {'its bounty' if dealer['prizes'] else 100}. Each roll costs {cost}."
    if noise:
        story += f" He mumbles: {rate(noise)} of his reports are just a random number from 1 to {max(dice)}."
    live = bool(dealer["live"])
    return dealer.case(
        scenario,
        story,
        live=live,
        ask="" if live else "How likely is it that the die is the {}?",
        ask_after=dealer["ask_after"],
        about_call=bool(noise),
        noun="round",
        props={"dice": dice, "bag": bag, "noise": noise},
    )
