# Each target installs what it needs into .venv. Choose another Python with PYTHON=...
PYTHON ?= $(firstword $(foreach name,python3 python3.13 python3.12 python3.11 python,$(shell \
	$(name) -c "import sys; sys.version_info >= (3, 11) and print('$(name)')" 2>/dev/null)))
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
QUESTION := What did the Harbour Line cost, when did it open, and how many people ride it?

.PHONY: run test lint wheel bench screenshot sample constraints

# Without the local models both go on, with plain reading.
run: .venv/installed
	-$(BIN)/graphresearcher models install
	$(BIN)/graphresearcher research "$(QUESTION)" --docs examples/harbour-line --engine offline

# Many tests start the command. Compiling first spares each that work where Python writes no bytecode.
test: .venv/installed-test
	-$(BIN)/graphresearcher models install
	$(BIN)/python -m compileall -q agents ontology store tui
	$(BIN)/python -m pytest -q -n auto --dist worksteal

lint: .venv/installed-lint
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/basedpyright

# Installs the wheel and the git repository, each into a new environment, and uses them.
wheel: .venv/installed-lint
	$(BIN)/python -m tests.installed

# DATA is the folder that docs/measurements.md describes.
bench: .venv/installed-test
	$(BIN)/graphresearcher models install
	$(BIN)/python -m tests.benchmarks $(DATA) $(ONLY)

screenshot: .venv/installed-test
	$(BIN)/python -m tests.screenshot

sample: .venv/installed
	home=$$(mktemp -d) && export GRAPHRESEARCHER_HOME=$$home \
		&& $(BIN)/graphresearcher research "$(QUESTION)" --docs examples/harbour-line \
			--engine offline --headless > docs/sample-report.md; status=$$?; rm -rf "$$home"; exit $$status

constraints: .venv/installed-lint
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-annotate --no-header --quiet --upgrade -o constraints.txt

# Some systems ship Python without ensurepip. Their own pip then fills the environment.
.venv/pyvenv.cfg:
	@test -n "$(PYTHON)" || { echo "GraphResearcher needs Python 3.11 or later."; exit 1; }
	$(PYTHON) -m venv .venv || { $(PYTHON) -m venv --clear --without-pip .venv \
		&& $(PYTHON) -m pip --python $(BIN)/python install --quiet pip; }

.venv/installed: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$*]"
	@touch $@ .venv/installed
