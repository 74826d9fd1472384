PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run demo practice test lint soak mutants bench screenshots gallery commands

run: $(VENV)/has-run
	@$(BIN)/friend-computer run $(ARGS)

demo practice: $(VENV)/has-demo
	@$(BIN)/friend-computer $@ $(ARGS)

test: $(VENV)/has-dev
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

soak: $(VENV)/has-dev
	$(BIN)/python -m pytest -n auto --dist worksteal --soak -rP tests/laws tests/secrecy tests/wire \
		tests/shell/test_practice.py $(ARGS)

mutants: $(VENV)/has-mutants
	$(BIN)/python -m tests.tools.mutants $(MODULE) $(ARGS)

bench: $(VENV)/has-dev
	$(BIN)/python -m tests.wire.bench $(ARGS)

screenshots: $(VENV)/has-dev
	$(BIN)/python -m tests.tools.screenshots

gallery: $(VENV)/has-dev
	$(BIN)/python -m tests.tools.gallery $(ARGS)

commands: $(VENV)/has-dev
	$(BIN)/python -m tests.tools.command_reference

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed. Try: make PYTHON=python3.11')"
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(INSTALL) -e ".$(if $(filter run,$*),,[$*])"
	@touch $@
