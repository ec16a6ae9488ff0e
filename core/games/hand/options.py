"""The options that `lab` and `solve` take for the hand game."""

from bayes_arcade.core.options import STAKES, Option

OPTIONS = (
    Option("rolls", "R+,L-", "the answers so far: right or left, yes or no"),
    Option("dice", "12,6", "the good die, then the other", "12,6"),
    Option("target", "4", "a roll of this or more is a yes", "4"),
    Option("prior", "50%", "the chance that the good die is on the right", "50%"),
    *STAKES,
)
