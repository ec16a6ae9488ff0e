import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import integrate, special, stats

from bayes_arcade.core.games.coin.mints import minted_coin
from bayes_arcade.core.games.coin.model import CoinModel
from bayes_arcade.core.inference.rate.density import Tosses
from bayes_arcade.core.inference.rate.posterior import Posterior
from bayes_arcade.core.inference.rate.priors import Prior
from bayes_arcade.core.inference.rate.sampler import Walk

shapes = st.sampled_from([0.001, 0.05, 0.5, 1, 1.01, 2, 7.5, 300, 1e6])
counts = st.sampled_from([0, 0, 1, 2, 3, 10, 57, 1000, 123_456, 10**9, 5 * 10**11])


def close(expected):
    return approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("options", "fair", "means"),
    [
        ("", [0.2, 0.296, 0.682690], [0.5] * 3),
        ("--flips H", [0.2, 0.296, 0.682690], [0.666667, 0.6, 0.52]),
        ("--flips hhh", [0.104, 0.19232, 0.630840], [0.8, 0.714286, 0.555713]),
        ("--heads 7 --tosses 10", [0.267003, 0.320958, 0.660911], [0.666667, 0.642857, 0.557899]),
        ("--flips HHH --weighting observe", [0.104001, 0.192321, 0.630841], [0.799999, 0.714285, 0.555713]),
        (
            "--heads 7 --tosses 10 --weighting factor",
            [0.255593, 0.317391, 0.663742],
            [0.638286, 0.622440, 0.550371],
        ),
        ("--flips H --weighting factor", [0.2, 0.296, 0.682690], [0.532896, 0.519738, 0.503947]),
    ],
)
def test_three_priors(solve, options, fair, means):
    priors = solve(f"coin {options}")["priors"]
    assert [prior["name"] for prior in priors] == ["uniform", "beta:2,2", "normal:0.5,0.1"]
    assert [prior["p_fair"] for prior in priors] == close(fair)
    assert [prior["mean"] for prior in priors] == close(means)


@pytest.mark.parametrize(
    ("options", "figure", "expected"),
    [
        ("--heads 7 --tosses 10", "interval", [0.390257, 0.890737]),
        ("--heads 7 --tosses 10", "hdi", [0.412047, 0.906628]),
        ("--heads 7 --tosses 10", "bayes_factor", [1.289063]),
        ("--heads 7 --tosses 10 --fair .45,.55", "p_fair", [0.130159]),
        ("--flips HHH", "modes", [1]),
        ("--flips HHH", "hdi", [0.472871, 1]),
        ("--heads 1,400 --tosses 2,500", "mean", [0.559952]),
        ("--heads 9000 --tosses 10000 --prior normal:0.5,0.1", "mean", [0.899559]),
        ("--heads 500001000 --tosses 1e9", "interval", [0.49997001, 0.50003199]),
        ("--prior beta:0.5,0.5", "modes", [0, 1]),
        ("--prior beta:0.5,0.5", "hdi", [0, 0.460770, 0.539230, 1]),
        ("--prior beta:0.5,2", "modes", [0]),
        ("", "modes", []),
        ("", "hdi", [0.025, 0.975]),
    ],
)
def test_known_figures(solve, options, figure, expected):
    assert np.ravel(solve(f"coin {options}")["priors"][0][figure]).tolist() == close(expected)


def test_a_bayes_factor_too_small_for_a_float_is_null(solve):
    first = solve("coin --heads 0 --tosses 1e12")["priors"][0]
    assert first["bayes_factor"] is None
    assert first["log10_bayes_factor"] == approx(12 - 1e12 * math.log10(2), rel=1e-14)


@given(shapes, shapes, counts, counts, st.sampled_from([0.1, 0.5, 0.95, 0.9999]))
def test_beta_priors_against_scipy(a, b, heads, tails, mass):
    ours, exact = (
        Posterior(Prior("", a, b), Tosses(heads, tails)),
        stats.beta(float(a + heads), float(b + tails)),
    )
    a, b = exact.args
    central, densest = ours.intervals(mass)
    edge = min(exact.mean() + math.sqrt(a * b / (a + b + 1)) / (a + b) / 3, 0.999)
    assert ours.mean == close(exact.mean())
    assert ours.chance_within(0, edge) == close(exact.cdf(edge))
    assert central == close(exact.ppf([(1 - mass) / 2, (1 + mass) / 2]).tolist())
    if a > 1 and b > 1:
        assert ours.modes == close([(a - 1) / (a + b - 2)])
    if min(a, b) >= 2 and max(a, b) < 1e7:
        ((low, high),) = densest
        assert exact.cdf(high) - exact.cdf(low) == close(mass)
        assert exact.logpdf(low) == approx(exact.logpdf(high), abs=1e-4)


def test_the_bayes_factor_at_the_limit():
    tosses = Tosses(500_000_400_000, 499_999_600_000)
    expected = stats.binom.pmf(tosses.heads, tosses.total, 0.5) * (tosses.total + 1)
    assert math.exp(Posterior(Prior("uniform"), tosses).log_bayes_factor) == approx(expected, rel=1e-6)


@pytest.mark.parametrize("weighting", ["exact", "observe", "factor"])
@pytest.mark.parametrize(
    ("mean", "sd", "heads", "total"),
    [(0.5, 0.1, 0, 12), (0.2, 0.05, 19, 20), (1, 0.3, 1, 4), (0.5, 0.3, 29, 30)],
)
def test_every_weighting_against_quadrature(weighting, mean, sd, heads, total):
    k = np.arange(total + 1)

    def likelihood(p):
        binomial = special.comb(total, k) * p**k * (1 - p) ** (total - k)
        if weighting == "observe":
            return binomial @ np.exp(-((k - heads) ** 2) / 0.08)
        return binomial[heads] + (1 - binomial[heads]) * math.exp(-total / 2.5) * (weighting == "factor")

    def height(p):
        return math.exp(-(((p - mean) / sd) ** 2) / 2) * likelihood(p)

    def area(low, high, f=height):
        return sum(
            integrate.quad(f, a, b, epsabs=0, epsrel=1e-10)[0] for a, b in pairwise(np.linspace(low, high, 5))
        )

    ours, whole = Posterior(Prior("", mean=mean, sd=sd), Tosses(heads, total - heads, weighting)), area(0, 1)
    (low, high), densest = ours.intervals(0.9)
    assert ours.chance_within(0.4, 0.6) == close(area(0.4, 0.6) / whole)
    assert ours.mean == close(area(0, 1, lambda p: p * height(p)) / whole)
    assert [area(0, low) / whole, area(high, 1) / whole] == close([0.05, 0.05])
    assert sum(area(*piece) for piece in densest) / whole == close(0.9)
    levels = [height(end) for piece in densest for end in piece if 0 < end < 1]
    assert levels == approx([levels[0]] * len(levels), rel=1e-4)
    assert all(
        height(mode) >= max(height(max(mode - 2e-6, 0)), height(min(mode + 2e-6, 1))) for mode in ours.modes
    )


def test_the_sampler_converges_however_its_walk_is_divided():
    target = Posterior(Prior("uniform"), Tosses(7, 3))
    whole = Walk.start(target, "seed").grown(25_000)
    assert whole.samples.tolist() == Walk.start(target, "seed").grown(30).grown(25_000).samples.tolist()
    assert whole.size == 25_000
    assert 0.2 < whole.acceptance < 0.6
    assert stats.kstest(whole.samples, stats.beta(8, 4).cdf).statistic < 0.02


def test_seeing_more_never_changes_what_was_seen():
    def heads(seen, seed, made=Tosses(13, 24)):  # noqa: B008
        return CoinModel((), made, seen=seen, seed=seed).tosses.heads

    running = [heads(seen, "seed") for seen in range(38)]
    assert set(np.diff(running)) == {0, 1} and running[-1] == 13
    drawn = [heads(10, str(seed)) for seed in range(1500)]
    assert (np.mean(drawn), np.var(drawn)) == approx(stats.hypergeom(37, 13, 10).stats(), abs=0.15)
    assert heads(10**11, "seed", Tosses(3 * 10**11, 7 * 10**11)) == approx(3e10, abs=1e6)


def test_the_games_finite_coin_is_the_continuous_one():
    exact = stats.beta(4 + 37, 4 + 23)
    fair = minted_coin(((4, 4),), 12, 1).after([3] * 11 + [4]).chances[0]
    assert fair == approx(exact.cdf(0.6) - exact.cdf(0.4), abs=1e-12)


@pytest.mark.parametrize(
    ("heads", "tails", "trust"), [(700, 300, 1000), (0, 20, 10), (3, 60, 40), (0, 10, 2.5)]
)
@pytest.mark.parametrize("mass", [0.5, 0.95, 0.9999])
def test_the_hdi_holds_its_mass_on_the_factors_flat_floor(heads, tails, trust, mass):
    ((low, high),) = Posterior(Prior("uniform"), Tosses(heads, tails, "factor", trust)).intervals(mass)[1]
    floor, bump = math.exp(-(heads + tails) / trust), stats.beta(heads + 1, tails + 1)
    weight = (1 - floor) / (heads + tails + 1)
    assert (floor * (high - low) + weight * (bump.cdf(high) - bump.cdf(low))) / (floor + weight) == close(
        mass
    )


@pytest.mark.parametrize(
    ("heads", "total"), [(250, 1_000), (750, 1_000), (3, 200), (3_000, 10_000), (15, 100)]
)
def test_a_far_tail_keeps_its_digits(solve, heads, total):
    exact = stats.beta(min(heads, total - heads) + 1, max(heads, total - heads) + 1)
    (found,) = solve(f"coin --heads {heads} --tosses {total} --prior uniform")["priors"]
    assert found["p_fair"] == approx(exact.sf(0.4) - exact.sf(0.6), rel=1e-5, abs=0)


@pytest.mark.parametrize(("heads", "total"), [(3, 99_999), (7, 10), (0, 5), (500, 1_000)])
def test_an_interval_of_six_nines(solve, heads, total):
    (found,) = solve(f"coin --heads {heads} --tosses {total} --prior uniform --mass 99.9999%")["priors"]
    exact = stats.beta(heads + 1, total - heads + 1)
    assert found["interval"] == close(exact.ppf([5e-7, 1 - 5e-7]).tolist())
    assert np.diff(exact.cdf(found["hdi"][0]))[0] == approx(0.999999, abs=1e-8)
