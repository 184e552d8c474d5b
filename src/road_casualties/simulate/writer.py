"""Draw and write the addresses, admissions and ground truth for each year of casualties."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .addresses import assign_addresses, get_scene_points
from .admissions import draw_admissions
from .csv_files import write_csv
from .episodes import draw_episodes, draw_spells
from .gazetteer import Gazetteer
from .hes_files import write_hes
from .nspl_file import write_postcodes
from .rates import ErrorRates
from .road_users import CASUALTY_KEY
from .sampling import Array, create_rng
from .scenario import Scenario
from .truth import write_reference_links, write_spell_truth, write_truth

DISTANCE_BAND_UPPER_BOUNDS_KM = [5, 10, 20, 100]


@dataclass(frozen=True)
class LinkageSettings:
    seed: int
    rates: ErrorRates
    admissions_per_casualty: float
    lsoa_only: bool
    police_lsoa_year: int
    unfiltered_hes: bool
    reference_share: float
    scenario: Scenario | None

    def __post_init__(self) -> None:
        if self.police_lsoa_year not in (2011, 2021):
            raise ValueError(f"police_lsoa_year must be 2011 or 2021, not {self.police_lsoa_year}.")
        for name, maximum in [("reference_share", 1), ("admissions_per_casualty", 2)]:
            if not 0 <= getattr(self, name) <= maximum:
                raise ValueError(f"{name} must be from 0 to {maximum}, not {getattr(self, name)}.")

    def to_dict(self) -> dict[str, Any]:
        """Return the manifest's settings, which omit `scenario` if there is none."""
        return {name: value for name, value in asdict(self).items() if value is not None}


@dataclass(frozen=True)
class LinkageWriter:
    directory: Path
    gazetteer: Gazetteer
    settings: LinkageSettings
    counts: Counter[str] = field(default_factory=Counter)

    def write_year(
        self, year: int, casualties: pd.DataFrame, write_lsoa_column: bool
    ) -> pd.DataFrame:
        """Write the files, and return the casualties with their address-derived columns."""
        gazetteer, settings = self.gazetteer, self.settings
        rng = create_rng(settings.seed, "homes", year)
        scenes = get_scene_points(rng, gazetteer, casualties)
        homes = assign_addresses(rng, gazetteer, casualties, scenes, settings.rates)
        lsoa = gazetteer.get_lsoa_codes(homes.police_address, settings.police_lsoa_year)

        address_columns = casualties[CASUALTY_KEY]
        if not settings.lsoa_only:
            address_columns = address_columns.assign(casualty_postcode=homes.police_postcode)
        if write_lsoa_column:
            address_columns = address_columns.assign(
                lsoa_of_casualty=lsoa.where(casualties["lsoa_of_casualty"].isna())
            )
        if len(address_columns.columns) > len(CASUALTY_KEY):
            write_csv(
                address_columns, self.directory / "stats19" / f"simulated-casualty-homes-{year}.csv"
            )
        if settings.scenario:
            truth = casualties[[*CASUALTY_KEY, "police_force"]]
            write_csv(truth, self.directory / "truth" / "casualties.csv")
        self.counts["casualties"] += len(casualties)
        self._write_admissions(year, casualties, scenes, homes.address)

        km = np.hypot(*(gazetteer.points[homes.police_address] - scenes).T)
        band = np.searchsorted(DISTANCE_BAND_UPPER_BOUNDS_KM, km) + 1
        return casualties.assign(
            lsoa_of_casualty=lsoa.fillna("-1"),
            casualty_distance_banding=np.where(lsoa.notna(), band, -1),
        )

    def _write_admissions(
        self, year: int, casualties: pd.DataFrame, scenes: Array, addresses: Array
    ) -> None:
        gazetteer, settings, rates = self.gazetteer, self.settings, self.settings.rates
        rng = create_rng(settings.seed, "hospital", year)
        scenario, per_casualty = settings.scenario, settings.admissions_per_casualty
        admissions = draw_admissions(
            rng, gazetteer, casualties, scenes, addresses, rates, per_casualty, scenario
        )
        if admissions.empty:
            return
        spells = draw_spells(rng, gazetteer, admissions, rates, year)
        is_stay_dependent = scenario is not None and scenario.stay_dependent_episodes
        episodes = draw_episodes(rng, spells, rates, year, is_stay_dependent)
        first_episodes = episodes[episodes["EPIORDER"] == 1]
        spells["admission_id"] = first_episodes["EPIKEY"].array
        spells["spell_id"] = first_episodes["PROVSPNOPS"].array
        write_truth(spells, casualties, self.directory / "truth")
        if scenario:
            write_spell_truth(spells, gazetteer, self.directory / "truth" / "spells.csv")
        if share := settings.reference_share:
            write_reference_links(
                create_rng(settings.seed, "reference", year),
                spells,
                casualties,
                share,
                self.directory / "reference_links",
            )
        self.counts["admissions"] += len(admissions)
        self.counts["true_links"] += int((admissions["casualty"] >= 0).sum())
        self.counts["episodes"] += write_hes(
            rng,
            episodes,
            self.directory / "hes",
            year,
            lsoa_only=settings.lsoa_only,
            unfiltered=settings.unfiltered_hes,
        )

    def finish_files(self) -> None:
        if self.settings.admissions_per_casualty and not self.counts["admissions"]:
            raise ValueError(
                "The admission count is 0: HES covers England, and the input has too few English "
                "casualties. Add English forces, or set admissions_per_casualty=0."
            )
        if not self.settings.lsoa_only:
            write_postcodes(self.gazetteer, self.directory / "postcodes" / "nspl.csv")
        write_csv(self.gazetteer.centres, self.directory / "postcodes" / "lsoa-centres.csv")
