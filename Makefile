PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
LOWEST = .venv-lowest
# Between them these use every dependency.
LOWEST_TESTS = tests/cli tests/grf tests/promises tests/sheets tests/*/test_errors.py tests/server/test_protocol.py \
	--ignore tests/cli/test_fuzz.py
EXTENSIONS = $(wildcard nfogen/*/*.c)

# With it, each command that a test starts would first compile all of nfogen.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: example test test-lowest test-windows windows-program check format docs pictures benchmark extension

example: $(VENV)/product
	$(BIN)/nfogen compile examples/roads/main.nml --grf roads.grf
	@echo "Built roads.grf. Copy it into OpenTTD's newgrf folder."

test: $(VENV)/tools
	$(BIN)/pytest -n auto --dist loadgroup

# nmlc is left out of this environment. Without CI, the tests that need it skip.
test-lowest: $(LOWEST)/tools
	$(LOWEST)/bin/python -m pip install --quiet --no-build-isolation --no-deps --editable .
	CI= $(LOWEST)/bin/pytest -n auto $(LOWEST_TESTS)

# These two run Windows' Python under Wine. `make test-windows TESTS=tests/cli` runs a part.
test-windows:
	.ci/windows-python -m pytest $(TESTS)

windows-program:
	.ci/windows-python distribution/build_program.py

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
	$(BIN)/python editors/colouring.py

pictures: $(VENV)/tools
	PYTHONPATH=tests $(BIN)/python docs/pictures/draw.py

benchmark: $(VENV)/tools
	$(BIN)/python benchmark/run.py

# The extension for VS Code. It needs Node.js 20 or later.
extension:
	mkdir -p dist
	cd editors/vscode && npm install --no-audit --no-fund --ignore-scripts && npm run pack

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/product: pyproject.toml $(EXTENSIONS) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/tools: pyproject.toml $(EXTENSIONS) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	touch $@ $(VENV)/product

$(LOWEST)/tools: pyproject.toml
	$(PYTHON) -m venv $(LOWEST)
	$(LOWEST)/bin/python .ci/lowest.py >$(LOWEST)/requirements.txt
	$(LOWEST)/bin/python -m pip install --quiet --requirement $(LOWEST)/requirements.txt hypothesis pytest pytest-lsp pytest-xdist
	touch $@
