PYTHON ?= python3
BIN := .venv/bin
INSTALL ?= $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test lint format bench faults pins translations bundles

run: .venv/installed
	@$(BIN)/stealtheflag serve $(ARGS)

test: .venv/installed-dev node-tools
	@$(BIN)/python -m tests.run

lint: .venv/installed-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	STF_DATA_DIR=.venv/lint-data $(BIN)/mypy
	STF_DATA_DIR=.venv/lint-data $(BIN)/stealtheflag makemigrations --check --dry-run
	npx biome ci --error-on-warnings
	npx tsc
	npx tsc --project tsconfig.worker.json

format: .venv/installed-dev node_modules/.installed
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npx biome check --write
	$(MAKE) bundles

bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks.school
	$(BIN)/python -m tests.benchmarks.running_costs
	$(BIN)/python -m tests.benchmarks.large_site
	$(BIN)/python -m tests.benchmarks.server
	$(BIN)/python -m tests.benchmarks.engine
	$(BIN)/python -m tests.benchmarks.board

faults: .venv/installed-dev
	$(BIN)/python -m tests.faults.run --matches 500 --rounds 10
	TRACKED_MATCHES=1000 $(BIN)/pytest -q tests/engine/test_tracking.py
	$(BIN)/python -m tests.benchmarks.coach 20

bundles: node_modules/.installed
	npm run --silent bundles

# Needs GNU gettext. Add ARGS="--locale it" to begin a language.
MANAGE := STF_DATA_DIR=.venv/lint-data $(BIN)/stealtheflag
EXTRACT := $(MANAGE) makemessages $(or $(ARGS),--all) --no-obsolete --add-location file -i node_modules -i '*.bundle.js' -i tests -i docs
translations: .venv/installed
	$(EXTRACT) --domain django
	$(EXTRACT) --domain djangojs
	$(MANAGE) compilemessages -i .venv -i node_modules

# Needs uv. Add ARGS=--upgrade to move to newer versions.
PIN := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
pins:
	$(PIN) $(ARGS) -o requirements.txt
	$(PIN) $(ARGS) --all-extras -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: requirements.txt pyproject.toml | $(BIN)/python
	@echo "Installing into .venv ..."
	@$(INSTALL) -r requirements.txt -e .
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	@echo "Installing the test tools into .venv ..."
	@$(INSTALL) -r requirements-dev.txt
	@touch $@

node_modules/.installed: package-lock.json
	npm ci --silent --no-audit --no-fund
	@touch $@

# Only the accessibility checks need these, and they say so if they are left out.
.PHONY: node-tools
node-tools:
	@if command -v npm >/dev/null; then $(MAKE) --silent node_modules/.installed || true; fi
