PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: example test check format docs benchmark

example: $(VENV)/product
	$(BIN)/nfogen compile examples/roads/main.nml --grf roads.grf
	@echo "Built roads.grf. Copy it into OpenTTD's newgrf folder."

test: $(VENV)/tools
	$(BIN)/pytest -n auto --dist loadgroup

check: $(VENV)/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(VENV)/tools
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

docs: $(VENV)/product
	$(BIN)/python docs/generate.py

benchmark: $(VENV)/tools
	$(BIN)/python benchmark/run.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/product: pyproject.toml nfogen/grf/_codec.c | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/tools: pyproject.toml nfogen/grf/_codec.c | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	touch $@ $(VENV)/product
