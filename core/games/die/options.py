"""The options that `lab` and `solve` take for the die game."""

from bayes_arcade.core.options import DATA, EACH, MASS, STAKES, Option

OPTIONS = (
    Option("dice", "4,6,8", "the dice in the bag, by their faces; 1..100 is a range", "4,6,8,10,12,15,18"),
    Option("prior", "1,2,3", "a weight for each die"),
    Option("rolls", "6,5,5", "the faces reported so far"),
    Option("misread", "9:4:10%", "a true 9 is reported as a 4 one time in ten"),
    Option("noise", "10%", "the share of reports that are a random face"),
    *STAKES,
    MASS,
    *DATA,
    EACH,
)
