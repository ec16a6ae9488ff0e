"""The posterior after each observation, kept in a form that one more observation extends cheaply."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from bayes_arcade.core.inference.belief import Floats, Ints, normalised
from bayes_arcade.core.inference.scenario import Events, Scenario

MOST_STEPS = 2**15
MOST_CELLS = 2**20


@dataclass(frozen=True, eq=False)
class History:
    """Very long or very wide histories are sampled for drawing; `counts` keeps every answer exact."""

    scenario: Scenario
    events: Ints
    counts: Ints
    stride: int
    logs: Floats  # the answers' log chances after 0, stride, 2 x stride ... observations
    tally: Ints  # observations that have no order, and so all come before step 0

    @classmethod
    def of(cls, scenario: Scenario, events: Events, tally: Ints | None = None) -> History:
        """The whole history at once."""
        tally = scenario.counts([]) if tally is None else tally
        seen = np.asarray(events, dtype=np.intp)
        stride = len(seen) // _room(scenario) + 1
        blocks, kinds = len(seen) // stride, scenario.first_events[-1]
        cells = seen[: blocks * stride].reshape(blocks, stride) + np.arange(1, blocks + 1)[:, None] * kinds
        counts = np.bincount(cells.ravel(), minlength=(blocks + 1) * kinds).reshape(blocks + 1, kinds)
        logs = normalised(scenario.log_prior + scenario.log_likelihood(tally + counts.cumsum(axis=0)))
        return cls(
            scenario,
            seen,
            counts=tally + scenario.counts(seen),
            stride=stride,
            logs=scenario.summed(logs),
            tally=tally,
        )

    def __len__(self) -> int:
        return len(self.events)

    def extended(self, event: int) -> History:
        """With one more observation."""
        counts = self.counts + self.scenario.counts([event])
        stride, logs = self.stride, self.logs
        if (len(self) + 1) % stride == 0:
            logs = np.vstack([logs, self.scenario.verdict(counts).logs])
        if len(logs) > _room(self.scenario):
            stride, logs = 2 * stride, logs[::2]
        return replace(self, events=np.append(self.events, event), counts=counts, stride=stride, logs=logs)

    def counts_at(self, step: int) -> Ints:
        """Of each event after so many observations."""
        return self.counts - self.scenario.counts(self.events[step:])

    def curves(self, step: int, answers: list[int]) -> tuple[Ints, Floats]:
        """The steps up to `step`, and a row of log chances at those steps for each of the answers."""
        steps = np.arange(0, step + 1, self.stride)
        logs = self.logs[: len(steps)].T[answers]
        if steps[-1] == step:
            return steps, logs
        last = self.scenario.verdict(self.counts_at(step)).logs[answers]
        return np.append(steps, step), np.column_stack([logs, last])


def _room(scenario: Scenario) -> int:
    return min(MOST_STEPS, max(64, MOST_CELLS // max(len(scenario.hypotheses), scenario.first_events[-1])))
