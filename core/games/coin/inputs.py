"""The coin's options, as they are typed."""

import re
from collections.abc import Sequence

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data.words import is_missing
from bayes_arcade.core.games.coin.dialect import SuccessDialect, read_flips
from bayes_arcade.core.games.coin.mints import FAIR
from bayes_arcade.core.games.coin.terms import Terms
from bayes_arcade.core.inference.rate.posterior import Interval
from bayes_arcade.core.inference.rate.priors import UNIFORM, Prior, read_prior
from bayes_arcade.core.options import Options
from bayes_arcade.core.wording import folded, listed, quoted

MOST_PRIORS = 6
MOST_TOSSES = 10**12
_SO_MANY_OF = re.compile(r"(?i)(.+?)(?:/| out of | of | in )(.+)")


def read_terms(options: Options) -> Terms:
    """Only a coin has a band that nobody asked for."""
    success = " ".join((options.maybe("success", str) or "").split())
    if options.typed.keys() & {"successes", "trials"}:
        success = success or "success"
    success = "" if folded(success) in ("h", "head", "heads") else success
    if not options.typed.get("success"):
        options.refuse(["failure"], "this works only with --success")
    above, below = (options.maybe(name, _read_threshold) for name in ("above", "below"))
    if above is None and below is None:
        is_asked = "fair" in options.typed
        return Terms(success, options.one("fair", _read_band) if is_asked else FAIR, is_asked or not success)
    if "fair" in options.typed:
        raise InputError("this sets the band, as --above and --below do; give it in one way", "--fair")
    if (above or 0) >= (below or 1):
        raise InputError("no rate is both above the one and below the other; swap them", "--above")
    return Terms(success, (above or 0.0, below or 1.0))


def read_priors(options: Options, terms: Terms) -> tuple[Prior, ...]:
    """The usual three are beliefs about coins, so any other rate starts from the uniform alone."""
    if terms.success and "prior" not in options.typed:
        return (UNIFORM,)
    priors = tuple(prior for several in options.every("prior", _read_several_priors) for prior in several)
    if len(priors) > MOST_PRIORS:
        raise InputError(
            f"{len(priors)} priors are too many to compare; the limit is {MOST_PRIORS}", "--prior"
        )
    return priors


def read_counts(options: Options, terms: Terms) -> tuple[int, int]:
    """Heads and tails, in whichever one way they were typed."""
    ways = [name for name in ("heads", "successes", "flips", "group", "data") if name in options.typed]
    if len(ways) > 1:
        typed = listed(f"--{way}" for way in ways)
        raise InputError(f"give the {terms.units} in one way, not by {typed}", f"--{ways[1]}")
    is_of_trials = options.typed.keys() & {"successes", "trials"}
    part, whole = ("successes", "trials") if is_of_trials else ("heads", "tosses")
    if is_of_trials and (mixed := options.typed.keys() & {"heads", "tosses"}):
        raise InputError("give --heads with --tosses, or --successes with --trials", f"--{min(mixed)}")
    heads, total = (options.maybe(name, numbers.count) for name in (part, whole))
    if heads is not None and total is not None:
        if heads > total:
            problem = f"{heads:,} {part} is more than the {total:,} {whole}; give at most {total:,}"
            raise InputError(problem, f"--{part}")
        return heads, total - heads
    if heads is not None or total or (total == 0 and ways):
        missing = whole if total is None else part
        raise InputError(f"--{part} and --{whole} go together; give both", f"--{missing}")
    return options.maybe("flips", lambda text: read_outcomes(text, terms)) or (0, 0)


def read_outcomes(text: str, terms: Terms) -> tuple[int, int]:
    """Heads and tails in `3/50`, in `HHT` or, where there is a word that counts, in a list of words."""
    if counts := _SO_MANY_OF.fullmatch(text.strip()):
        heads, total = numbers.count(counts[1]), numbers.count(counts[2])
        if heads > total:
            raise InputError(f"{quoted(text)} counts more than there are; give at most {total:,}")
        return heads, total - heads
    flips = _read_words(text, terms) if terms.success else read_flips(text)
    return len(flips) - sum(flips), sum(flips)


def _read_words(text: str, terms: Terms) -> Sequence[int]:
    dialect = SuccessDialect(terms.success)
    cells = [cell.strip() for cell in re.split("[,;]", text) if cell.strip()]
    cells = cells if len(cells) > 1 or dialect.knows(text) else text.split()
    if gap := next((cell for cell in cells if is_missing(cell) and not dialect.knows(cell)), None):
        raise InputError(f"{quoted(gap)} is a missing value; leave it out")
    if any(map(dialect.knows, cells)):
        read = dialect.reader(dict.fromkeys(cells), "")
        return [flip for cell in cells for flip in read(cell)]
    try:
        return read_flips(text)
    except InputError:
        advice = f"check its spelling, or give a count such as 0/{len(cells)}"
        raise InputError(f"{terms.word} is not in {quoted(text)}; {advice}") from None


def _read_several_priors(text: str) -> list[Prior]:
    return list(map(read_prior, re.split(r"(?i)[\s,;]+(?=[a-z])(?!in\b)", text.strip())))


def _read_band(text: str) -> Interval:
    ends = [float(numbers.probability(end)) for end in numbers.items(text)]
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise InputError(f"{quoted(text)} is not a band; give its low and then its high end, such as 0.4,0.6")
    return ends[0], ends[1]


def _read_threshold(text: str) -> float:
    threshold = float(numbers.resolved_probability(text))
    if threshold in (0, 1):
        raise InputError(f"{quoted(text)} divides nothing; give a rate between 0 and 100%, such as 5%")
    return threshold
