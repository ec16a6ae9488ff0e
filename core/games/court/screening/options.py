"""The options that `lab test` and `solve test` take."""

from bayes_arcade.core.options import DATA, EACH, Option

OPTIONS = (
    Option("prevalence", "1/1000", "the share of such people who are ill", "1%"),
    Option("sensitivity", "90%", "the share of the ill who test positive", "90%"),
    Option("specificity", "95%", "the share of the healthy who test negative", "91%"),
    Option("observe", "positive,negative", "the results so far"),
    *DATA,
    EACH,
)
