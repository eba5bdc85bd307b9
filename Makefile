PYTHON ?= python3
BIN = .venv/bin

# An existing .venv is used as it is, so its interpreter is the one to check.
INTERPRETER := $(or $(wildcard $(BIN)/python),$(PYTHON))
REMEDY := $(if $(wildcard $(BIN)/python),Delete .venv and run make again,Install it or pass PYTHON=/path/to/python3.15)
ifneq ($(shell $(INTERPRETER) -c 'import sys; print(sys.version_info >= (3, 15))' 2>/dev/null),True)
$(error Python 3.15 or later is required, and $(INTERPRETER) is older or missing. $(REMEDY))
endif

.PHONY: demo test test-fast lint constraints

demo: .venv/.grader
	$(BIN)/python grade.py submissions

test: .venv/.dev
	$(BIN)/python -m pytest -n auto -q -rs

test-fast: .venv/.dev
	$(BIN)/python -m pytest -n auto -q -m "not slow"

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Pins the latest releases that pyproject.toml allows, resolved in an empty environment.
constraints:
	directory=$$(mktemp -d) && trap 'rm -rf "$$directory"' EXIT && \
	$(INTERPRETER) -m venv "$$directory" && "$$directory/bin/pip" install -q --no-compile -e ".[dev]" && \
	{ echo '# Written by `make constraints`.'; "$$directory/bin/pip" freeze --exclude-editable; } > constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.grader: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	$(BIN)/python -m compileall -q grader specs
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[dev]"
	$(BIN)/python -m compileall -q grader specs
	touch $@ .venv/.grader
