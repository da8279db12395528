PYTHON ?= python3
BIN := .venv/bin
# Seasons, cups, random play and real processes, which take as long as all the rest.
LONG := tests/conversations/following tests/conversations/tournament tests/conversations/test_random_play.py tests/bot/test_process.py

.PHONY: run setup check test test-long lint bench messages pins

run: .venv/.app
	@$(BIN)/touchline run --or-practice

setup check: .venv/.app
	@$(BIN)/touchline $@ $(ARGS)

test: .venv/.test
	$(BIN)/pytest -q -n 3 $(or $(ARGS),$(addprefix --ignore=,$(LONG)))

test-long: .venv/.test
	$(BIN)/pytest -q -n 3 $(LONG)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# make bench [ONLY="taps kickoff"] [DATA=folder of real matches]
bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ONLY) $(if $(DATA),--data $(DATA))

# After changing any words for people: brings the .po files up to date. NEW=fr starts a language.
messages: .venv/.dev
	$(BIN)/python -m tools.messages $(NEW)

# After changing a dependency in pyproject.toml.
pins:
	rm -rf build/pins && $(PYTHON) -m venv build/pins && build/pins/bin/pip install -q ".[dev]"
	build/pins/bin/pip freeze --exclude touchline > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Touchline needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.app .venv/.test .venv/.dev: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv. The first time takes about a minute."
	@$(BIN)/python -m pip install -q --disable-pip-version-check -c constraints.txt -e ".$(if $(filter app,$*),,[$*])"
	@touch $@
