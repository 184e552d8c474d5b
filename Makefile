PYTHON ?= python3.14
BIN := .venv/bin
# Checks never touch the user's own data or database.
CHECK_ENV := ROAD_CASUALTIES_DATA=data/demo ROAD_CASUALTIES_DB=target/checks.duckdb

.PHONY: build docs test lint dbt-test pytest validate national-model bench lock

build: .venv/installed
	$(BIN)/dbt build

docs: .venv/installed
	$(BIN)/dbt docs generate --static

# Linting leaves a core idle for much of its time, so pytest runs beside it.
test: .venv/installed-dev
	$(MAKE) --jobs 2 lint pytest

dbt-test: .venv/installed-dev
	mkdir -p target
	$(CHECK_ENV) $(BIN)/dbt build
	$(CHECK_ENV) $(BIN)/dbt test --select test_type:unit

# sqlfluff compiles the models, some of which read their weights from the built database.
lint: dbt-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(CHECK_ENV) $(BIN)/sqlfluff lint models tests

pytest: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m "not slow"

# Longer checks: whole rebuilds, and the real national files.
validate: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 -m slow
	$(BIN)/pytest tests/validation

# make national-model DATA=directory VERSION=label
national-model: .venv/installed
	mkdir -p target
	ROAD_CASUALTIES_DATA="$(DATA)" ROAD_CASUALTIES_DB=target/national.duckdb \
		$(BIN)/dbt build --selector records --vars '{work_model_source: input}'
	$(BIN)/python -m road_casualties.work.national target/national.duckdb "$(VERSION)"

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed

lock:
	uv pip compile --universal --upgrade --python-version 3.14 --no-header --no-annotate -q \
		pyproject.toml --extra dev -o requirements.lock

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable ".[dev]"
	touch $@
