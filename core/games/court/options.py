"""The options that `lab` and `solve` take for the court game."""

from bayes_arcade.core.options import Option

OPTIONS = (
    Option("prior", "50%", "the chance of guilt before the evidence", "50%"),
    Option("lr", "10", "a likelihood ratio; repeat it for more evidence", "10", repeats=True),
)
