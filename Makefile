# Needs only make and Python 3.11 or newer. To choose a Python: make run PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint screenshots faults benchmark

run: .venv/installed
	@$(BIN)/turnpost serve

# Each worker starts a Postgres and a Chromium of its own, so more than four gain little.
test: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

faults benchmark: .venv/installed-dev
	$(BIN)/python -m tests.trials.$@

screenshots: .venv/installed-dev
	$(BIN)/pytest --quiet tests/journeys/screenshots.py

.venv/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing Turnpost into .venv"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing Turnpost and its test tools into .venv"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/installed

# pip comes last into a new .venv, so one that was left half made is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Turnpost needs Python 3.11 or newer. $(PYTHON) says: $$($(PYTHON) --version 2>&1)"; \
		echo "Install a newer one and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; \
		exit 1; } >&2
	$(PYTHON) -m venv .venv
