BIN := .venv/bin
COMPILE := uv pip compile -q pyproject.toml --universal --python-version 3.11 --no-header --no-annotate

# The range of requires-python. Debian ships ensurepip apart, and no environment can be made without it.
FITS := -c 'import ensurepip, sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))'
PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11; do \
	$$name $(FITS) 2>/dev/null && echo $$name && break; done)
WITH_PYTHON = $(PYTHON) $(FITS) && $(PYTHON) -m venv .venv
WITH_UV = echo "Found no Python 3.11 to 3.13, so uv gets one." && \
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && PATH="$$PATH:$$scratch/bin" && \
	{ command -v uv >/dev/null || { python3 -m venv "$$scratch" && "$$scratch/bin/pip" install --quiet uv; }; } && \
	uv venv --quiet --seed --managed-python --python 3.13 .venv
NEW_VENV = $(if $(PYTHON),$(WITH_PYTHON),$(WITH_UV)) || \
	{ echo "Install Python 3.11 to 3.13 with its venv module, or name one: make PYTHON=/path/to/python" >&2; exit 1; }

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
	JOBMARKET_HOME=$$(mktemp -d) $(BIN)/sqlfluff lint jobmarket_dbt/models

# Needs uv.
lock:
	$(COMPILE) --all-extras -o requirements-dev.lock
	$(COMPILE) -c requirements-dev.lock -o requirements.lock

.venv/installed: requirements.lock pyproject.toml
	@$(BIN)/python $(FITS) 2>/dev/null && test -x $(BIN)/pip || { rm -rf .venv && $(NEW_VENV); }
	@echo "Installing the pinned packages. The first time takes a minute or two."
	$(BIN)/python -m pip install --quiet --no-deps -r requirements.lock -e .
	@touch $@

.venv/installed-dev: requirements-dev.lock .venv/installed
	$(BIN)/python -m pip install --quiet --no-deps -r requirements-dev.lock
	@touch $@
