# Needs only make and Python 3.11 or newer. To choose a Python: make run PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin
UV ?= $(BIN)/uv
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run test test-fast lint test-install test-oldest pins screenshots faults benchmark

run: .venv/installed
	@$(BIN)/turnpost serve

# Each worker starts a Postgres and a Chromium of its own, so more than four gain little.
test: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

# Every test that needs no browser or server.
test-fast: .venv/installed-dev
	$(BIN)/pytest --fast -n auto --maxprocesses 4 --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Installs the wheel, and the last commit by its git URL, and plays a game with each.
# Then checks and plays examples/goofspiel beside the wheel, and plays with a generated API client.
test-install: .venv/installed-dev
	$(BIN)/pytest -n 2 tests/install/installed.py tests/install/generated_client.py

# The tests, with each dependency at its lower bound.
test-oldest: | $(BIN)/uv
	$(UV) venv --quiet --clear --python 3.11 .venv/oldest
	$(UV) pip install --quiet --python .venv/oldest --resolution lowest-direct --editable ".[dev]"
	.venv/oldest/bin/pytest -n auto --maxprocesses 4 --dist worksteal

# Renews the pinned list, for every platform and Python 3.11 or newer.
pins: | $(BIN)/uv
	$(UV) pip compile --quiet --upgrade --universal --python-version 3.11 --extra dev \
		--no-annotate --custom-compile-command "make pins" -o constraints.txt pyproject.toml

faults benchmark: .venv/installed-dev
	$(BIN)/python -m tests.trials.$@

screenshots: .venv/installed-dev
	$(BIN)/pytest --quiet tests/journeys/screenshots.py

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Turnpost into .venv"
	@$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Turnpost and its test tools into .venv"
	@$(INSTALL) --editable ".[dev]"
	@touch $@ .venv/installed

$(BIN)/uv: | $(BIN)/pip
	@$(INSTALL) uv

# pip comes last into a new .venv, so one that was left half made is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Turnpost needs Python 3.11 or newer. $(PYTHON) says: $$($(PYTHON) --version 2>&1)"; \
		echo "Install a newer one and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; \
		exit 1; } >&2
	$(PYTHON) -m venv .venv
