"""Rates in the user's words, drawn and point priors, and groups, against scipy and exact fractions."""

import math
import random
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, optimize, special, stats

from bayes_arcade.core import InputError, solve


def test_a_word_replaces_heads_and_fairness():
    for band in ({}, {"below": "10%"}, {"above": 0.1}, {"fair": (0.1, 0.2)}):
        text = str(solve("coin", success="faulty", heads=3, tosses=50, sample=100, **band)).lower()
        assert "3 “faulty” in 50 trials" in text and "beta(4, 48)" in text
        assert not any(word in text for word in ("head", "tail", "toss", "coin", "fair"))


@pytest.mark.parametrize(
    "way",
    [
        {"successes": 2, "trials": 5},
        {"flips": ["ok", "Faulty", "ok", "faulty", "OK"]},
        {"flips": [0, 1, 0, 1, 0]},
        {"flips": "2 of 5"},
    ],
)
def test_trials_can_be_given_in_several_ways(way):
    answer = solve("coin", success="faulty", **way)
    assert (answer.heads, answer.tosses, len(answer.priors)) == (2, 5, 1)


@pytest.mark.parametrize("seed", range(20))
def test_a_threshold_and_its_bayes_factor(seed):
    rng = random.Random(seed)
    a, b, total = rng.choice([0.5, 1, 7]), rng.choice([0.5, 1, 30]), rng.choice([1, 20, 300])
    heads, edge = rng.randint(0, total), round(rng.uniform(0.01, 0.99), 2)
    before, after = stats.beta(a, b), stats.beta(a + heads, b + total - heads)
    log_factor = after.logcdf(edge) - after.logsf(edge) - before.logcdf(edge) + before.logsf(edge)
    for side, chance, sign in (("below", after.cdf(edge), 1), ("above", after.sf(edge), -1)):
        (ours,) = solve("coin", heads=heads, tosses=total, prior=f"beta:{a},{b}", **{side: edge}).priors
        assert ours["p_fair"] == approx(chance, abs=1e-7)
        assert ours["log10_band_bayes_factor"] * math.log(10) == approx(sign * log_factor, abs=1e-6)
        assert ours["evidence"] == approx(stats.betabinom.pmf(heads, total, a, b), rel=1e-6)
        assert ours["posterior"] == f"Beta({a + heads:g}, {b + total - heads:g})"


def test_a_band_factor_beyond_a_float_keeps_its_log():
    (ours,) = solve("coin", heads=0, tosses=10**6, prior="uniform", below=0.5).priors
    assert ours["band_bayes_factor"] is None
    assert ours["log10_band_bayes_factor"] == approx((10**6 + 1) * math.log10(2), rel=1e-9)


def test_a_point_prior():
    point, uniform = solve("coin", heads=12, tosses=12, prior=["point:1", "uniform"]).priors
    assert point["against"] == {"uniform": approx(13)} and uniform["against"] == {"point:1": approx(1 / 13)}
    assert (point["mean"], point["interval"], point["band_bayes_factor"]) == (1, (1, 1), None)
    (sixth,) = solve("coin", heads=4, tosses=9, prior="point:1/6", below="1/6").priors
    assert sixth["evidence"] == approx(stats.binom.pmf(4, 9, 1 / 6)) and sixth["p_fair"] == 0


def test_one_tail_rules_a_certainty_of_heads_out():
    answer = solve("coin", heads=11, tosses=12, prior="point:1")
    (point,) = answer.priors
    assert (point["mean"], point["p_fair"], point["against"]) == (None, None, {"uniform": 0})
    assert "point:1: ruled out" in str(answer)


CURVES = [
    [(0, 0), (0.5, 1), (1, 0)],
    [(0, 0), (0.3, 1), (1, 0)],
    [(0, 1), (0.5, 1), (0.5, 3), (1, 3)],
    [(0.2, 1), (0.4, 1)],
    [(0, 2), (0.2, 0), (0.7, 0), (0.8, 5), (0.8, 1), (1, 0)],
]


def curve_of(points):
    return "curve:" + ",".join(f"{rate}={height}" for rate, height in points)


def weighted_area(points, heads, tails, low=0.0, high=1.0):
    """Each straight line times a binomial is two incomplete Beta functions."""
    area = 0
    for (left, start), (right, end) in pairwise(points):
        first, last = max(left, low), min(right, high)
        if first < last:
            slope = (end - start) / (right - left)
            for weight, a in ((start - slope * left, heads + 1), (slope, heads + 2)):
                beta = stats.beta(a, tails + 1)
                is_upper = first > beta.mean()
                share = beta.sf(first) - beta.sf(last) if is_upper else beta.cdf(last) - beta.cdf(first)
                area += weight * special.beta(a, tails + 1) * share
    return area


@pytest.mark.parametrize("points", CURVES)
@pytest.mark.parametrize(("heads", "tails"), [(0, 0), (1, 0), (7, 3), (3, 47), (150, 50)])
def test_a_drawn_prior(points, heads, tails):
    (ours,) = solve("coin", heads=heads, tosses=heads + tails, prior=curve_of(points), below=0.35).priors
    whole = weighted_area(points, heads, tails)

    def within(low, high):
        return weighted_area(points, heads, tails, low, high) / whole

    def height(p):
        return np.interp(p, *zip(*points), left=0, right=0) * p**heads * (1 - p) ** tails

    assert ours["mean"] == approx(weighted_area(points, heads + 1, tails) / whole, abs=1e-7)
    assert ours["p_fair"] == approx(within(0, 0.35), abs=1e-7)
    assert [within(0, end) for end in ours["interval"]] == approx([0.025, 0.975], abs=2e-6)
    assert sum(within(*piece) for piece in ours["hdi"]) == approx(0.95, abs=2e-6)
    grid = np.linspace(1e-7, 1 - 1e-7, 20_001)
    inside = np.any([(low <= grid) & (grid <= high) for low, high in ours["hdi"]], axis=0)
    assert height(grid[inside]).min() >= height(grid[~inside]).max() * (1 - 1e-4)
    for mode in ours["modes"]:
        near = [height(p) for p in (mode - 1e-5, mode + 1e-5) if 0 < p < 1]
        assert max(height(mode - 1e-9), height(mode + 1e-9)) >= max(near)


def test_the_modes_of_drawn_priors_lie_on_their_corners():
    def modes(points):
        return solve("coin", prior=curve_of(points)).priors[0]["modes"]

    assert modes(CURVES[1]) == approx([0.3], abs=1e-8)
    assert modes(CURVES[2]) == modes(CURVES[3]) == []
    assert modes(CURVES[4]) == approx([0, 0.8], abs=1e-8)


@pytest.mark.parametrize("total", [10**3, 10**6, 10**12])
def test_data_beyond_a_drawn_prior_pile_up_at_its_edge(total):
    (ours,) = solve("coin", heads=total, tosses=total, prior="curve:0.2=1,0.4=1", above=0.4).priors
    assert 0.4 - ours["mean"] == approx(0.4 / (total + 2), rel=1e-3)
    assert (ours["p_fair"], ours["band_bayes_factor"]) == (0, None)


def compared(counts, **options):
    return solve("coin", group={f"g{index}": pair for index, pair in enumerate(counts)}, **options).groups


def expected(beta, function):
    """Over a Beta's own quantiles, so that any size or shape is smooth."""
    edges = [0, 1e-9, 1e-6, 1e-4, 0.01, 0.1, 0.5, 0.9, 0.99, 1 - 1e-4, 1 - 1e-6, 1 - 1e-9, 1]
    return sum(
        integrate.quad(lambda u: function(special.betaincinv(*beta, u)), *piece, epsabs=1e-10, full_output=1)[
            0
        ]
        for piece in pairwise(edges)
    )


def below(beta, p):
    return special.betainc(*beta, min(max(p, 0), 1))


@pytest.mark.parametrize(
    ("counts", "prior"),
    [
        ([(120, 1000), (150, 1000)], 1),
        ([(0, 0), (0, 3), (2, 2)], 0.5),
        ([(1, 10), (100_000, 1_000_000), (0, 4)], 1),
        ([(5 * 10**8, 10**9), (5 * 10**8 + 20_000, 10**9)], 1),
        ([(3, 10**7), (9, 10**7), (900, 1000)], 0.5),
        ([(heads, 40 + 9 * heads) for heads in range(12)], 2),
    ],
)
def test_groups(counts, prior):
    betas = [(prior + heads, prior + total - heads) for heads, total in counts]
    for best in ("highest", "lowest"):
        groups = compared(counts, prior=f"beta:{prior},{prior}", best=best)

        def beats_the_rest(p, index, best=best):
            others = (below(beta, p) for other, beta in enumerate(betas) if other != index)
            return math.prod(chance if best == "highest" else 1 - chance for chance in others)

        chances = [expected(beta, lambda p, i=i: beats_the_rest(p, i)) for i, beta in enumerate(betas)]
        top = sum(expected(beta, lambda p, i=i: p * beats_the_rest(p, i)) for i, beta in enumerate(betas))
        assert [group["p_best"] for group in groups] == approx(chances, abs=1e-6)
        losses = [abs(top - a / (a + b)) for a, b in betas]
        assert [group["expected_loss"] for group in groups] == approx(losses, abs=1e-6)
    assert groups[0]["difference"] is None
    for beta, group in list(zip(betas, groups))[1:3]:
        # The narrower curve is the one to integrate over.
        if stats.beta(*beta).std() > stats.beta(*betas[0]).std():

            def less(gap, beta=beta):
                return expected(betas[0], lambda p: below(beta, p + gap))
        else:

            def less(gap, beta=beta):
                return expected(beta, lambda p: 1 - below(betas[0], p - gap))

        difference = group["difference"]
        assert difference["p_higher"] == approx(1 - less(0), abs=1e-6)
        assert list(map(less, difference["interval"])) == approx([0.025, 0.975], abs=1e-6)


def test_two_small_groups_exactly():
    """Uniform rates with no data: their difference is a triangle."""
    first, second = compared([(0, 0), (0, 0)])
    assert (first["p_best"], first["expected_loss"]) == approx((0.5, Fraction(1, 6)))
    end = optimize.brentq(lambda gap: (1 - gap) ** 2 / 2 - 0.025, 0, 1)
    assert second["difference"]["interval"] == approx((-end, end), abs=1e-7)


def test_the_largest_groups_follow_the_normal_curve():
    n = 10**12
    _, second = compared([(n // 4, n), (n // 4 + 10**6, n)])
    spread = math.sqrt(2 * 0.25 * 0.75 / n)
    assert second["p_best"] == approx(stats.norm.cdf(1e-6 / spread), abs=1e-6)
    assert second["difference"]["interval"] == approx(stats.norm.interval(0.95, 1e-6, spread), abs=1e-11)


@pytest.mark.parametrize("prior", ["beta:0.001,0.001", "normal:0.5,0.1", "curve:0=1,0.1=1,0.1=0,0.8=0,1=4"])
def test_groups_under_awkward_priors_stay_in_range(prior):
    for counts in ([(0, 0), (0, 0)], [(0, 10**12), (10**12, 10**12), (1, 2)], [(5, 5), (7, 7)]):
        groups = compared(counts, prior=prior)
        assert sum(group["p_best"] for group in groups) == approx(1)
        top = groups[0]["mean"] + groups[0]["expected_loss"]
        for group in groups[1:]:
            low, high = group["difference"]["interval"]
            assert -1 <= low <= high <= 1 and group["mean"] + group["expected_loss"] == approx(top, abs=1e-6)


def test_a_baseline_is_chosen_by_name():
    first, second = compared([(1, 10), (5, 10)], baseline="G1")
    assert second["difference"] is None and first["difference"]["mean"] == approx(-4 / 12)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"below": 0}, "--below: .* divides nothing"),
        ({"below": 5}, "write 5%"),
        ({"below": 0.1, "above": 0.2}, "swap them"),
        ({"below": 0.1, "fair": (0.1, 0.2)}, "--fair: .* one way"),
        ({"successes": 3}, "--trials: .* go together"),
        ({"successes": 9, "trials": 5}, "--successes: 9 successes is more than the 5 trials"),
        ({"heads": 3, "trials": 5}, "--heads with --tosses"),
        ({"success": "bad", "flips": "ok,ok"}, "0/2"),
        ({"success": "bad", "flips": "ok,bad,odd"}, "third outcome"),
        ({"prior": "point:2"}, "not a probability"),
        ({"prior": "point:0.5", "weighting": "factor"}, "only the exact"),
        ({"prior": "curve:0=1"}, "not a prior"),
        ({"prior": "curve:0,1"}, "RATE=HEIGHT"),
        ({"prior": "curve:0.5=1,0.2=1"}, "out of order"),
        ({"prior": "curve:0=0,1=0"}, "no area"),
        ({"prior": "curve:0.5=1,0.5=2"}, "no area"),
        ({"prior": "curve:0=1,1=-1"}, "negative"),
        ({"group": "A"}, "A=120/1000"),
        ({"group": "A=5/4"}, "more than there are"),
        ({"group": "A=1/4, a=2/4"}, "given twice"),
        ({"group": {str(name): "1/2" for name in range(13)}}, "the limit is 12"),
        ({"group": "A=1/4", "baseline": "B"}, '"B" is not a group'),
        ({"group": "A=1/4", "best": "middle"}, "neither highest nor lowest"),
        ({"group": "A=1/4", "prior": "point:0.5"}, "nothing to compare"),
        ({"group": "A=1/4", "sample": 100}, "--sample: this is for one rate"),
        ({"group": "A=1/4", "flips": "HT"}, "in one way"),
        ({"best": "lowest"}, "needs --by or --group"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        solve("coin", **options)
