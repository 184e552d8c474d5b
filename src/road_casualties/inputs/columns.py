"""The columns of each kind of file, and matching a header to them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyRelation

from road_casualties.errors import UserError

# The kinds of file whose records are admissions.
ADMISSION_KINDS = ("hes_episodes", "health_records")


@dataclass(frozen=True)
class Column:
    """A row of the `input_columns` seed."""

    kind: str
    name: str
    accepted_names: tuple[str, ...]
    value_type: str
    valid_values: str | None
    missing_values: tuple[str, ...]
    required_as: str | None
    tolerance: str


@dataclass(frozen=True)
class Match:
    """How a header fits one kind of file."""

    kind: str
    positions: dict[str, list[int]]
    missing: list[str]
    repeated: list[str]

    @property
    def score(self) -> tuple[int, int]:
        return len(self.positions) - len(self.missing), -len(self.missing)


def normalise_name(name: str) -> str:
    """Drop case, spaces and punctuation, which differ between layouts and programs."""
    return re.sub(r"[^a-z0-9#]", "", name.lower())


def load_columns(
    seed: DuckDBPyRelation, user_names: Mapping[str, str] | None = None
) -> list[Column]:
    """Return the seed's columns. The names in `user_names` take priority over the seed's."""
    user_names = user_names or {}
    rows = seed.select(
        "kind, column_name, other_names, value_type, valid_values, missing_values, required_as, "
        "tolerance"
    ).fetchall()
    columns = []
    unmatched = set(user_names)
    for kind, name, other_names, value_type, valid, missing, required_as, tolerance in rows:
        names = [normalise_name(each) for each in (name, *(other_names or "").split())]
        aliases = [key for key, value in user_names.items() if normalise_name(str(value)) in names]
        unmatched -= set(aliases)
        accepted = (*map(normalise_name, aliases), *names)
        missing = tuple((missing or "").split())
        columns.append(
            Column(kind, name, accepted, value_type, valid, missing, required_as, tolerance)
        )
    if unmatched:
        targets = ", ".join(sorted(str(user_names[name]) for name in unmatched))
        raise UserError(
            f"The setting input_column_names maps to {targets}, which the project does not read. "
            "Write it as {your name: our name}, with our name from seeds/codes/input_columns.csv."
        )
    return columns


def match_header(header: Sequence[str], columns: Sequence[Column]) -> Match | None:
    """Return the best-fitting kind of file, or None if fewer than two of its columns match."""
    names = [normalise_name(cell) for cell in header]
    kinds = dict.fromkeys(column.kind for column in columns)
    matches = [_match_kind(names, [c for c in columns if c.kind == kind]) for kind in kinds]
    best = max(matches, key=lambda match: match.score)
    return best if len(best.positions) >= 2 else None


def _match_kind(names: list[str], columns: list[Column]) -> Match:
    positions = {c.name: found for c in columns if (found := _find_positions(names, c))}
    groups: dict[str, list[str]] = {}
    for column in columns:
        if column.required_as:
            groups.setdefault(column.required_as, []).append(column.name)
    missing = [" or ".join(group) for group in groups.values() if not set(group) & set(positions)]
    repeated = [name for name, found in positions.items() if names.count(names[found[0]]) > 1]
    return Match(columns[0].kind, positions, missing, repeated)


def _find_positions(names: list[str], column: Column) -> list[int]:
    """Return the column's index, or several in numeric order for names like DIAG_01."""
    for accepted in column.accepted_names:
        if "#" not in accepted:
            if accepted in names:
                return [names.index(accepted)]
            continue
        pattern = re.compile(accepted.replace("#", r"(\d{1,2})"))
        numbered = [
            (int(m[1]), i) for i, name in enumerate(names) if (m := pattern.fullmatch(name))
        ]
        if numbered:
            return [position for _, position in sorted(numbered)]
    return []
