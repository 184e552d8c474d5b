"""Candidate pairs and their records, as columns of small integers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from math import prod
from operator import iadd

import numpy as np
from duckdb import DuckDBPyRelation

from road_casualties.learned.levels import Levels
from road_casualties.learned.terms import Term

Columns = dict[str, np.ndarray]

COMPARISONS = (
    "blocking_rule",
    "days_to_admission",
    "age_difference",
    "sex_agreement",
    "home_agreement",
    "distance",
)
PAIR_COLUMNS = ", ".join(("admission_row", "casualty_row", *COMPARISONS))


def fetch_columns(relation: DuckDBPyRelation, columns: str) -> Columns:
    return to_columns(relation.select(columns))


def to_columns(relation: DuckDBPyRelation) -> Columns:
    table = relation.to_arrow_table()
    return {name: table[name].to_numpy() for name in table.column_names}


def take(columns: Mapping[str, np.ndarray], rows: np.ndarray) -> Columns:
    return {name: values.take(rows) for name, values in columns.items()}


def fetch_admissions(relation: DuckDBPyRelation) -> Columns:
    return _fetch_records(relation, "admission_row", "columns('^hospital_|_tf_weight$')")


def fetch_casualties(relation: DuckDBPyRelation, levels: Levels) -> Columns:
    columns = "collision_key, admissions_per_casualty, columns('^is_|^police_')"
    records = _fetch_records(relation, "casualty_row", columns)
    # Rows are numbered in key order, so a collision's casualties lie together.
    key = records.pop("collision_key")
    collision = np.cumsum(key != np.roll(key, 1), dtype=np.int32)
    has_home = records["police_home_field"] != levels.get_code("home_field", "unknown")
    has_co_casualty_home = np.bincount(collision, has_home).take(collision) > has_home
    return records | {"collision_number": collision, "has_co_casualty_home": has_co_casualty_home}


def _fetch_records(relation: DuckDBPyRelation, number: str, columns: str) -> Columns:
    """Records laid out so that a record's number is its index. Unused numbers hold zeros."""
    found = fetch_columns(relation, f"{number}, {columns}")
    rows = found[number].astype(np.intp)
    size = rows.max(initial=0) + 1
    records = {}
    for name in list(found):
        values = found.pop(name)
        records[name] = np.zeros(size, dtype=values.dtype)
        records[name][rows] = values
    return records


def _compact_records(
    records: Columns, numbers: np.ndarray, keep: str | None
) -> tuple[Columns, np.ndarray]:
    """The records that are numbered or have the column `keep` set, and the numbers among those."""
    numbers = numbers.astype(np.intp)
    count = len(next(iter(records.values())))
    is_kept = records[keep] != 0 if keep else np.zeros(count, dtype=bool)
    is_kept[numbers] = True
    rows = np.flatnonzero(is_kept)
    positions = np.empty(count, dtype=np.intp)
    positions[rows] = np.arange(len(rows))
    return take(records, rows), positions.take(numbers)


@dataclass(frozen=True)
class Pairs:
    """`admission` and `casualty` index the two sets of records, one entry for each pair."""

    levels: Levels
    admissions: Columns
    casualties: Columns
    admission: np.ndarray
    casualty: np.ndarray
    compared: Columns

    @classmethod
    def from_columns(
        cls,
        levels: Levels,
        records: tuple[Columns, Columns],
        found: Columns,
        keep: tuple[str | None, str | None] = (None, None),
    ) -> Pairs:
        """The pairs that were found, on their own records and any that have a `keep` column set."""
        compared = {name: found[name] for name in COMPARISONS}
        compared["home_group"] = levels.get_home_groups().take(found["home_agreement"])
        pairs = cls(levels, *records, found["admission_row"], found["casualty_row"], compared)
        pairs = pairs.compact(keep)
        pairs._compare_co_casualty_homes()
        return pairs

    def compact(self, keep: tuple[str | None, str | None] = (None, None)) -> Pairs:
        admissions, admission = _compact_records(self.admissions, self.admission, keep[0])
        casualties, casualty = _compact_records(self.casualties, self.casualty, keep[1])
        return Pairs(self.levels, admissions, casualties, admission, casualty, self.compared)

    def _compare_co_casualty_homes(self) -> None:
        """Find the pairs where the patient's home is that of another casualty of the collision.

        The second blocking rule has paired the patient with that other casualty.
        """
        code = partial(self.levels.get_code, "fellow_home")
        group = self.compared["home_group"]
        alike = self.levels.get_code("home_group", "alike")
        is_comparable = self.casualties["has_co_casualty_home"].take(self.casualty) & (
            group != alike
        )
        rows = np.flatnonzero(is_comparable)
        rows = rows[self.admissions["lsoa_tf_weight"].take(self.admission.take(rows)) > 0]
        admission = self.admission.take(rows)
        co_casualty = np.full(len(self), code("not_compared"), dtype=np.uint8)
        co_casualty[rows] = code("different")
        collision = self.casualties["collision_number"]
        paired_collision = collision.take(self.casualty.take(rows))
        u_level = self.compared["home_agreement"].copy()
        for level in "same_lsoa", "same_postcode":
            known = np.flatnonzero(self.has_level("home_agreement", level))
            home_collision = np.zeros(self.admission_count, dtype=collision.dtype)
            np.maximum.at(home_collision, self.admission[known], collision[self.casualty[known]])
            same = rows[home_collision.take(admission) == paired_collision]
            co_casualty[same] = code(level)
            # The term-frequency adjustment of the shared home already accounts for proximity.
            group[same] = alike
            u_level[same] = self.levels.get_code("home_agreement", "unknown")
        self.compared["fellow_home"] = co_casualty
        self.compared["chance_home_agreement"] = u_level

    def __len__(self) -> int:
        return len(self.admission)

    @property
    def admission_count(self) -> int:
        return len(self.admissions["admission_row"])

    @property
    def casualty_count(self) -> int:
        return len(self.casualties["casualty_row"])

    def select_rows(self, rows: np.ndarray) -> Pairs:
        return replace(
            self,
            admission=self.admission[rows],
            casualty=self.casualty[rows],
            compared=take(self.compared, rows),
        )

    def get_sorted_rows(self, is_selected: np.ndarray) -> np.ndarray:
        """The rows of those pairs, sorted so that no sum depends on how they were found."""
        rows = np.flatnonzero(is_selected)
        return rows.take(np.argsort(self.admission.take(rows) << 32 | self.casualty.take(rows)))

    def has_level(self, field: str, level: str) -> np.ndarray:
        return self.compared[field] == self.levels.get_code(field, level)

    def select_same_home(self) -> Pairs:
        shared = self.has_level("home_agreement", "same_postcode")
        return self.select_rows(
            self.get_sorted_rows(shared | self.has_level("home_agreement", "same_lsoa"))
        )

    @cached_property
    def _cells(self) -> dict[tuple[str, ...], np.ndarray]:
        """A cache: EM reads the same cells at every step."""
        return {}

    def get_record_cells(self, term: Term, records: Columns) -> np.ndarray:
        """Each record's position in the flattened table of a term that needs nothing else."""
        key = "record", *term.fields
        if key not in self._cells:
            self._cells[key] = self._compute_offsets(term, records)
        return self._cells[key]

    def get_pair_cells(self, term: Term) -> np.ndarray:
        """Each pair's position in the term's flattened table."""
        key = "pair", *term.fields
        if key not in self._cells:
            sides = (self.admissions, self.admission), (self.casualties, self.casualty)
            terms = [
                self._compute_offsets(term, records).take(rows)
                for records, rows in sides
                if records.keys() & set(term.fields)
            ]
            if self.compared.keys() & set(term.fields):
                terms.append(self._compute_offsets(term, self.compared))
            self._cells[key] = reduce(iadd, terms)
        return self._cells[key]

    def _compute_offsets(self, term: Term, columns: Columns) -> np.ndarray:
        """What the term's fields among `columns` add to the position in its flattened table."""
        shape = self.levels.get_shape(term)
        dtype = np.int16 if prod(shape) < 2**15 else np.int32
        terms = (
            np.multiply(columns[field], prod(shape[axis + 1 :]), dtype=dtype)
            for axis, field in enumerate(term.fields)
            if field in columns
        )
        return reduce(iadd, terms)
