"""The options that `lab` and `solve` take for any scenario."""

from bayes_arcade.core.options import DATA, EACH, MASS, Option

OPTIONS = (
    Option("observe", "fail,pass", "the outcomes seen: bare, as test=outcome, or as 5 x fail"),
    MASS,
    *DATA,
    EACH,
)
