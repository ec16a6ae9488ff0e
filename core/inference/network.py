"""Hidden causes, multiplied out into a plain scenario so that the one update and the one coach serve them.

A *world* is a hypothesis with an outcome for each cause, and for each test that another depends on. Given the
world, tests are independent.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

import numpy as np

from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.inference.belief import Belief, Floats, Ints
from bayes_arcade.core.inference.nodes import TRUTH, Network, Node
from bayes_arcade.core.inference.scenario import Scenario
from bayes_arcade.core.wording import listed, quoted

MOST_WORLDS = 10_000
MOST_CELLS = 10**7  # worlds × outcomes of tests

Worlds = dict[str, Ints]  # by node: its outcome in each world


def expanded(plain: Scenario, causes: Sequence[Node], tests: Sequence[Node]) -> Scenario:
    """The `plain` scenario gives all but the chances of its tests, which come from their nodes."""
    truth = Node.root(TRUTH, plain.hypotheses, plain.prior.logs.tolist())
    network = Network(truth, tuple(causes), tuple(tests), plain.sums)
    blank = replace(plain, network=network, worlds={TRUTH: tuple(range(len(plain.hypotheses)))})
    return with_network(blank, network)


def with_network(scenario: Scenario, network: Network) -> Scenario:
    """The same tests and stakes, over the worlds of this network."""
    worlds, log_prior = _worlds(network)
    truths = worlds[TRUTH]
    if len(truths) * scenario.first_events[-1] > MOST_CELLS:
        raise InputError(f"worlds × outcomes of tests may be at most {MOST_CELLS:,}; use fewer of either")
    tests = []
    for test, node in zip(scenario.tests, network.tests):
        if node.name in worlds:
            logs = np.where(np.arange(len(node.outcomes))[:, None] == worlds[node.name], 0, -np.inf)
        else:
            logs = _logs_in(node, worlds, network).T
        tests.append(replace(test, log_chances=logs))
    _, firsts = np.unique(scenario.worlds[TRUTH], return_index=True)
    groups = network.sums or {name: (one,) for one, name in enumerate(network.truth.outcomes)}
    return replace(
        scenario,
        hypotheses=tuple(_names(network, worlds)),
        log_prior=log_prior,
        tests=tuple(tests),
        payoffs={call: pays[firsts][truths] for call, pays in scenario.payoffs.items()},
        sums={name: tuple(np.flatnonzero(np.isin(truths, part)).tolist()) for name, part in groups.items()},
        network=network,
        worlds={name: tuple(outcomes.tolist()) for name, outcomes in worlds.items()},
    )


def chances_of(scenario: Scenario, counts: Ints, node: Node) -> dict[str, float]:
    """Of each outcome of a cause, or of the truth."""
    belief = scenario.belief(counts).logs
    logs = np.full(len(node.outcomes), -np.inf)
    np.logaddexp.at(logs, list(scenario.worlds[node.name]), belief)
    return Belief(node.outcomes, logs).as_dict()


def _worlds(network: Network) -> tuple[Worlds, Floats]:
    """Every world that can happen under some hypothesis, and its log prior."""
    nodes = {node.name: node for node in (*network.causes, *network.tests)}
    try:
        order = list(TopologicalSorter({name: node.parents for name, node in nodes.items()}).static_order())
    except CycleError as error:
        circle = " → ".join(map(quoted, error.args[1]))
        raise InputError(
            f"these depend on each other in a circle: {circle}; take one out of a `when`"
        ) from None
    hidden = {node.name for node in network.causes}.union(*(node.parents for node in nodes.values())) - {
        TRUTH
    }
    worlds, logs = {TRUTH: np.arange(len(network.truth.outcomes))}, np.array(network.truth.rows[0].logs)
    for node in (nodes[name] for name in order if name in hidden):
        chances = _logs_in(node, worlds, network)
        sources, outcomes = np.nonzero(chances > -np.inf)
        if len(sources) > MOST_WORLDS:
            raise InputError(
                f"with it the network has over {MOST_WORLDS:,} worlds (hypotheses × the outcomes of every "
                "cause, and of every test that is named in a `when`); use fewer",
                network.place_of(node),
            )
        worlds = {name: values[sources] for name, values in worlds.items()} | {node.name: outcomes}
        logs = logs[sources] + chances[sources, outcomes]
    return worlds, logs


def _logs_in(node: Node, worlds: Worlds, network: Network) -> Floats:
    """A row for each world, from the first of the node's rows that matches it."""
    size = len(worlds[TRUTH])
    with at(network.place_of(node)):
        if size * len(node.outcomes) > MOST_CELLS:
            raise InputError(f"worlds × its outcomes may be at most {MOST_CELLS:,}; use fewer of either")
        chosen, uncovered = np.zeros(size, np.intp), np.arange(size)
        for index, row in enumerate(node.rows):
            fits = np.ones(len(uncovered), bool)
            for name, values in row.when.items():
                fits &= np.isin(worlds[name][uncovered], values)
            chosen[uncovered[fits]], uncovered = index, uncovered[~fits]
        if len(uncovered):
            gap = (
                f"{name} = {network.node(name).outcomes[worlds[name][uncovered[0]]]}" for name in node.parents
            )
            raise InputError(f"no row covers {listed(gap)}; add one, or end with a row that has no `when`")
    return np.array([row.logs for row in node.rows])[chosen]


def _names(network: Network, worlds: Worlds) -> Iterator[str]:
    for world, truth in enumerate(worlds[TRUTH].tolist()):
        causes = (f"{node.name}: {node.outcomes[worlds[node.name][world]]}" for node in network.causes)
        yield ", ".join([network.truth.outcomes[truth], *causes])
