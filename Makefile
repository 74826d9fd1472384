PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run demo practice test lint soak mutants bench screenshots gallery commands wheels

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

# Needs uv. Fails if a pinned version has no wheel for one of these.
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-pc-windows-msvc \
	aarch64-pc-windows-msvc x86_64-apple-darwin aarch64-apple-darwin
wheels:
	@for platform in $(PLATFORMS); do for python in 3.11 3.12 3.13 3.14 3.15; do \
		echo "$$platform $$python"; \
		uv pip compile --quiet pyproject.toml --extra dev -c constraints.txt --only-binary :all: \
			--python-platform $$platform --python-version $$python $(ARGS) >/dev/null || exit 1; \
	done; done

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed. Try: make PYTHON=python3.11')"
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml constraints.txt | $(VENV)/pyvenv.cfg
	$(INSTALL) -e ".$(if $(filter run,$*),,[$*])"
	@touch $@
