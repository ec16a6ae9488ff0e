"""The options that `lab` and `solve` take for the coin game."""

from bayes_arcade.core.options import DATA, Option

OPTIONS = (
    Option("heads", "7", "how many tosses were heads"),
    Option("tosses", "10", "how many tosses there were"),
    Option("flips", "HHT", "the tosses, in order"),
    Option(
        "prior",
        "beta:2,2",
        "uniform, beta:A,B or normal:MEAN,SD; give up to six",
        "uniform beta:2,2 normal:0.5,0.1",
        repeats=True,
    ),
    Option("fair", "0.4,0.6", "the chances of heads that count as fair", "0.4,0.6"),
    Option("mass", "95%", "the probability inside each interval", "95%"),
    Option("weighting", "exact", "exact, observe or factor", "exact"),
    Option("trust", "2.5", "for factor: how many tosses it takes to start trusting them", "2.5"),
    Option("seen", "N", "shuffle the tosses and see only this many"),
    Option("sample", "25000", "run the Metropolis-Hastings sampler for this many samples"),
    *DATA,
    Option("success", "WORD", "the word in the data file that counts as heads", needs="data"),
    Option("by", "NAME", "for solve: compare the groups in this column", needs="data"),
)
