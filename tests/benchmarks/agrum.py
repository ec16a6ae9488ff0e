"""The nine tests as an influence diagram, for pyAgrum. Prints its value, and its seconds to solve."""

import itertools
import json
import sys
import time

import pyagrum

tests, limit = json.loads(sys.argv[1]), int(sys.argv[2])
hypotheses = len(tests[0][1])
choices = [*tests, (0, [1.0] * hypotheses)]  # the last buys nothing

diagram = pyagrum.InfluenceDiagram()
diagram.addChanceNode(f"truth[{hypotheses}]")
diagram.cpt("truth").fillWith(1 / hypotheses)
known = []
for step in range(limit):
    test, answer, cost = f"test{step}", f"answer{step}", f"cost{step}"
    diagram.addDecisionNode(f"{test}[{len(choices)}]")
    diagram.addChanceNode(f"{answer}[2]")
    diagram.addUtilityNode(cost)
    for arc in [*((one, test) for one in known), (test, answer), ("truth", answer), (test, cost)]:
        diagram.addArc(*arc)
    for index, (price, chances) in enumerate(choices):
        diagram.utility(cost)[{test: index}] = -price
        for truth, yes in enumerate(chances):
            diagram.cpt(answer)[{test: index, "truth": truth}] = [yes, 1 - yes]
    known += [test, answer]
diagram.addDecisionNode(f"call[{hypotheses}]")
diagram.addUtilityNode("prize")
for arc in [*((one, "call") for one in known), ("call", "prize"), ("truth", "prize")]:
    diagram.addArc(*arc)
for call, truth in itertools.product(range(hypotheses), repeat=2):
    diagram.utility("prize")[{"call": call, "truth": truth}] = 100 * (call == truth)

started = time.perf_counter()
solver = pyagrum.ShaferShenoyLIMIDInference(diagram)
solver.makeInference()
print(json.dumps([solver.MEU()["mean"], time.perf_counter() - started]))
