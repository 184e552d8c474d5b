"""The levels of each compared field, from the seed `learned_levels`."""

from itertools import product

import numpy as np
import pandas as pd

from road_casualties.errors import UserError
from road_casualties.learned.terms import Term


class Levels:
    def __init__(self, seed: pd.DataFrame) -> None:
        fields = {str(name): rows for name, rows in seed.sort_values("code").groupby("field")}
        for field, rows in fields.items():
            if list(rows["code"]) != list(range(len(rows))):
                raise UserError(f"In learned_levels.csv the codes of {field} must run 0, 1, 2...")
        self._names = {field: list(rows["level"]) for field, rows in fields.items()}
        self._names["force"] = [str(code) for code in range(100)]
        self._names["calibration"] = ["slope", "intercept"]
        self._names["home_fields"] = [
            f"{hospital} and {police}"
            for hospital, police in product(self._names["home_field"], repeat=2)
        ]
        self._starts = {
            field: rows["starting_frequency"].astype(float).fillna(1).to_numpy()
            for field, rows in fields.items()
        }

    def get_names(self, field: str) -> list[str]:
        return self._names[_strip_prefix(field)]

    def get_code(self, field: str, level: str) -> int:
        return self.get_names(field).index(level)

    def get_shape(self, term: Term) -> tuple[int, ...]:
        return tuple(len(self.get_names(field)) for field in term.fields)

    def is_scored(self, term: Term) -> np.ndarray:
        """Return whether each level of `term` has a weight, which a null level has not."""
        return ~np.isin(self.get_names(term.level), term.null_levels)

    def get_starting_frequencies(self, field: str) -> np.ndarray:
        return self._starts.get(_strip_prefix(field), np.ones(len(self.get_names(field))))

    def get_home_groups(self) -> np.ndarray:
        """The code of `home_group` for each code of `home_agreement`."""
        named = {
            "different_and_unplaced": "apart",
            "further_apart": "apart",
            "within_3_miles": "within_3_miles",
            "within_10_miles": "within_10_miles",
            "unknown": "unknown",
        }
        groups = [named.get(level, "alike") for level in self.get_names("home_agreement")]
        return np.array([self.get_code("home_group", group) for group in groups], dtype=np.uint8)


def _strip_prefix(field: str) -> str:
    return field.removeprefix("hospital_").removeprefix("police_").removeprefix("chance_")
