"""A decision with many tests to choose among: five hypotheses, and a prize of 100 for naming the true one."""

HYPOTHESES = [f"h{index}" for index in range(5)]
# Each test's cost, and its chance of a yes under each hypothesis.
TESTS = [
    (2, [0.84, 0.37, 0.5, 0.93, 0.88]),
    (2, [0.72, 0.08, 0.64, 0.36, 0.88]),
    (2, [0.11, 0.25, 0.19, 0.52, 0.65]),
    (4, [0.36, 0.53, 0.74, 0.18, 0.78]),
    (3, [0.36, 0.06, 0.32, 0.57, 0.4]),
    (1, [0.28, 0.54, 0.25, 0.14, 0.22]),
    (3, [0.84, 0.84, 0.61, 0.21, 0.21]),
    (4, [0.05, 0.05, 0.31, 0.32, 0.26]),
    (2, [0.26, 0.42, 0.45, 0.3, 0.74]),
]


def nine_tests(limit):
    """The lines of its scenario file."""
    lines = [f"limit = {limit}", "[prior]", *(f"{name} = 1" for name in HYPOTHESES)]
    for index, (cost, chances) in enumerate(TESTS):
        lines += ["[[test]]", f'name = "t{index}"', f'outcomes = ["y{index}", "n{index}"]', f"cost = {cost}"]
        lines += ["[test.chances]", *(f"{name} = {yes}" for name, yes in zip(HYPOTHESES, chances))]
    for call in HYPOTHESES:
        lines += [f"[payoffs.{call}]", *(f"{name} = {100 * (name == call)}" for name in HYPOTHESES)]
    return lines
