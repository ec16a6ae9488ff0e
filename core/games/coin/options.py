"""The options that `lab` and `solve` take for the coin game."""

from bayes_arcade.core.options import DATA, MASS, Option

OPTIONS = (
    Option("heads", "7", "how many tosses were heads"),
    Option("tosses", "10", "how many tosses there were"),
    Option("flips", "HHT", "the tosses, in order"),
    Option("success", "WORD", "the outcome to count, in place of heads; the answer speaks of its rate"),
    Option("successes", "3", "how many trials had that outcome"),
    Option("trials", "50", "how many trials there were"),
    Option(
        "prior",
        "beta:2,2",
        "uniform, beta:A,B, normal:MEAN,SD, point:RATE or curve:0=0,0.5=1,1=0; give up to six",
        "uniform beta:2,2 normal:0.5,0.1",
        repeats=True,
    ),
    Option("fair", "0.4,0.6", "the chances of heads that count as fair", "0.4,0.6"),
    Option("below", "5%", "ask whether the rate is under this"),
    Option("above", "5%", "ask whether the rate is over this"),
    MASS,
    Option("weighting", "exact", "exact, observe or factor", "exact"),
    Option("trust", "2.5", "for factor: how many tosses it takes to start trusting them", "2.5"),
    Option("seen", "N", "shuffle the tosses and see only this many"),
    Option("sample", "25000", "run the Metropolis-Hastings sampler for this many samples"),
    *DATA,
    Option("failure", "WORDS", "the words in the file that count against it; or any, or blank", needs="data"),
    Option("by", "NAME", "compare the groups in this column; or across, for a column each", needs="data"),
    Option("group", "A=120/1000", "a group to compare, with its count; repeat it", repeats=True),
    Option("best", "highest", "whether the highest rate or the lowest is best", "highest"),
    Option("baseline", "NAME", "the group that differences are measured from; the first by default"),
)
