"""Fully simulated STATS19 tables, in memory."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .casualties import draw_casualties
from .collisions import draw_collisions, draw_vehicles
from .purpose import add_purposes
from .sampling import create_rng, load_table

NATIONAL_YEARS = range(2016, 2026)


@dataclass(frozen=True)
class Stats19:
    """Police records, with -1 for a missing value, and the truth about each vehicle's journey."""

    collisions: pd.DataFrame
    vehicles: pd.DataFrame
    casualties: pd.DataFrame
    truth: pd.DataFrame


def draw_stats19(
    *,
    scale: float = 1.0,
    years: Iterable[int] = NATIONAL_YEARS,
    seed: int = 1,
    forces: Iterable[int] | None = None,
    dft_assumptions: bool = False,
) -> Stats19:
    """Draw in memory the records that `simulate` would write, without addresses."""
    districts = get_districts(forces)
    yearly_records = [
        draw_year(y, districts, scale, seed, dft_assumptions) for y in validate_years(years)
    ]

    def concatenate_years(name: str) -> pd.DataFrame:
        frames = pd.concat([getattr(year, name) for year in yearly_records], ignore_index=True)
        return frames.drop(columns="collision", errors="ignore")

    return Stats19(*map(concatenate_years, ["collisions", "vehicles", "casualties", "truth"]))


def draw_year(
    year: int, districts: pd.DataFrame, scale: float, seed: int, dft_assumptions: bool
) -> Stats19:
    check_scale(scale)
    rng = create_rng(seed, "stats19", year)
    collisions = draw_collisions(rng, year, districts, scale)
    vehicles = draw_vehicles(rng, collisions)
    casualties = draw_casualties(rng, collisions, vehicles)
    vehicles, truth = add_purposes(rng, collisions, vehicles, dft_assumptions)

    by_collision = casualties.groupby("collision")
    severity = by_collision["casualty_severity"].min().to_numpy()
    serious = by_collision["casualty_adjusted_severity_serious"].max().to_numpy() * (severity > 1)
    collisions = collisions.assign(
        collision_severity=severity,
        number_of_casualties=by_collision.size().to_numpy(),
        collision_adjusted_severity_serious=serious,
        collision_adjusted_severity_slight=np.round((severity > 1) - serious, 5),
    )
    return Stats19(collisions, vehicles, casualties, truth)


def get_districts(forces: Iterable[int] | None) -> pd.DataFrame:
    districts = load_table("districts")
    if forces is None:
        return districts
    selected, known = set(forces), sorted(set(districts["police_force"]))
    if not selected or not selected <= set(known):
        raise ValueError(f"Police forces must be one or more of {known}, not {sorted(selected)}.")
    return districts[districts["police_force"].isin(selected)].reset_index(drop=True)


def validate_years(years: Iterable[int]) -> list[int]:
    selected = sorted({int(year) for year in years})
    if not selected or selected[0] < 1979 or selected[-1] > 2077:
        raise ValueError(f"years must have at least one year, from 1979 to 2077, not {selected}.")
    return selected


def check_scale(scale: float) -> None:
    if not 0 < scale < np.inf:
        raise ValueError(f"scale must be above 0 (1 is national size), not {scale}.")
