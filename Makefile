PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PIP = -m pip install --quiet --disable-pip-version-check

.PHONY: play test check wheel bench fairness balance pictures

play: $(VENV)/playable
	@$(BIN)/bayes-arcade

test: $(VENV)/testable
	$(BIN)/python -m pytest -q -rfEs -n 2 $(ARGS)

check: $(VENV)/testable
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# A folder left out of pyproject.toml works from a checkout, so the wheel is tried away from it.
wheel: $(VENV)/testable
	rm -rf build dist .venv-wheel
	$(BIN)/python -m build > /dev/null
	$(PYTHON) -m venv .venv-wheel
	.venv-wheel/bin/python $(PIP) "$$(ls dist/*.whl)[web]"
	$(BIN)/python -m tests.support.installed .venv-wheel/bin

# The peers have an environment of their own, since textual-plotext needs plotext 5.
bench: wheel
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python $(PIP) textual==8.2.8 textual-plotext textual-plot empiricaldist pandas scipy pyagrum
	$(BIN)/python -m tests.benchmarks .venv-wheel/bin .venv-peers/bin $(ARGS)

fairness: $(VENV)/testable
	$(BIN)/python -m tests.fairness $(ARGS)

balance: $(VENV)/testable
	$(BIN)/python -m tests.balance $(ARGS)

pictures: $(VENV)/testable
	$(BIN)/python -m tests.support.pictures

$(VENV)/playable: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python $(PIP) -e '.[web]'
	@touch $@

$(VENV)/testable: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python $(PIP) -e '.[dev]'
	@touch $@ $(VENV)/playable
