"""Validating every setting against its rule in models/validation/settings/settings.yml."""

import csv
import difflib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from road_casualties.build.previous_database import find_unmet_database_requirement

type Rule = Mapping[str, Any]

TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "boolean": ((bool,), "true or false"),
    "integer": ((int,), "a whole number"),
    "double": ((int, float), "a number"),
    "varchar": ((str,), "text"),
    "mapping": ((dict,), "a mapping, {from: to}"),
}


def find_setting_errors(
    values: Mapping[str, Any],
    rules: Mapping[str, Rule],
    project_names: Iterable[str],
    command_names: Iterable[str],
    seed_paths: Mapping[str, Path],
) -> Iterator[str]:
    """Yield a message for each fault.

    `project_names` are the vars in dbt_project.yml, to which users may add their own, and
    `command_names` are those in `--vars`.
    """
    project_names = set(project_names)
    for name in sorted({*project_names, *command_names} - set(rules)):
        is_declared = name in project_names
        similar = difflib.get_close_matches(name, rules, 1, 0.9 if is_declared else 0.6)
        if similar or not is_declared:
            advice = f"Did you mean {similar[0]}?" if similar else "docs/settings.md lists them."
            yield f"There is no setting named {name}. {advice}"
    for name, rule in rules.items():
        value = values.get(name)
        if value is None and rule.get("optional"):
            continue
        if expected := _find_unmet_requirement(value, rule, values, seed_paths):
            yield f"The setting {name} is {value!r}, but must be {expected}."


def _find_unmet_requirement(
    value: Any, rule: Rule, values: Mapping[str, Any], seed_paths: Mapping[str, Path]
) -> str | None:
    types, expected = TYPES[rule["type"]]
    options = [*rule.get("options", []), *_read_seed_options(rule, seed_paths)]
    if options:
        return None if value in options else f"one of: {', '.join(dict.fromkeys(options))}"
    if "range" in rule:
        low, high = rule["range"]
        is_valid = type(value) in types and low <= value <= high
        if not is_valid:
            return f"{expected} from {low} to {high}"
    if type(value) not in types:
        return expected
    lower_bound = values.get(rule.get("at_least", ""))
    if isinstance(lower_bound, int) and value < lower_bound:
        return f"at least {rule['at_least']}, which is {lower_bound}"
    is_path = rule.get("is_input_file") or rule.get("is_database")
    if is_path and not Path(value).expanduser().is_file():
        return "the path of a file that exists"
    if rule.get("is_database"):
        return find_unmet_database_requirement(Path(value).expanduser())
    return None


def _read_seed_options(rule: Rule, seed_paths: Mapping[str, Path]) -> list[str]:
    """Read the seed's file, because its table may not be loaded yet."""
    if "options_from" not in rule:
        return []
    seed, column = rule["options_from"].split(".")
    with seed_paths[seed].open(encoding="utf-8-sig", errors="replace", newline="") as file:
        return [row[column] for row in csv.DictReader(file) if row.get(column)]
