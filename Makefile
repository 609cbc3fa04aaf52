PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: kit test lint pytest refresh pictures bench

kit: .venv/has-dicepress
	$(BIN)/dicepress build

test: lint pytest

lint: .venv/has-dev-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Where Python is told to write no bytecode, each subprocess would compile the package again.
pytest: .venv/has-dev-tools
	$(BIN)/python -m compileall -q generator
	$(BIN)/pytest -q -n auto --dist worksteal

# Rewrites every generated file that is committed.
refresh: .venv/has-dev-tools
	$(BIN)/python -m dicepress.odds.refresh
	$(BIN)/dicepress examples
	$(BIN)/python tools/publish.py

# Rewrites the pictures that the pixel test compares pages with.
pictures: .venv/has-dev-tools
	$(BIN)/pytest -q tests/pages --refresh-pictures

bench: .venv/has-dev-tools
	$(BIN)/python tests/benchmarks/run.py

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/has-dicepress: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/has-dev-tools: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev,physics]"
	@touch $@ .venv/has-dicepress
