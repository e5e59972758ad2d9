PYTHON ?= python3
BIN := .venv/bin
COMPILE := uv pip compile -q pyproject.toml --universal --python-version 3.11 --no-header --no-annotate

.PHONY: setup run demo ui test lint lock

setup: .venv/installed

run demo ui: .venv/installed
	$(BIN)/jobmarket $@

# xdist would start the files with the most tests first, and end on a few long tests with one core idle.
test: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint --templater raw jobmarket
	JOBMARKET_DBT_WAREHOUSE=:memory: JOBMARKET_DBT_SOURCES=greenhouse \
		$(BIN)/sqlfluff lint jobmarket_dbt/models

# Needs uv.
lock:
	$(COMPILE) --all-extras -o requirements-dev.lock
	$(COMPILE) -c requirements-dev.lock -o requirements.lock

.venv/installed: requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11+ is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	@echo "Installing the pinned packages. The first time takes a minute or two."
	$(BIN)/python -m pip install --quiet --no-deps -r requirements.lock -e .
	@touch $@

.venv/installed-dev: requirements-dev.lock .venv/installed
	$(BIN)/python -m pip install --quiet --no-deps -r requirements-dev.lock
	@touch $@
