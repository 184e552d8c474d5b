"""Write the ground truth, and a reference linkage with missed and false links."""

from pathlib import Path

import numpy as np
import pandas as pd

from .csv_files import write_csv
from .gazetteer import Gazetteer
from .road_users import CASUALTY_KEY
from .sampling import Random, draw_bernoulli, load_table

REFERENCE_MISSED_LINK_RATE = 0.06
REFERENCE_FALSE_LINK_RATE = 0.015


def write_truth(spells: pd.DataFrame, casualties: pd.DataFrame, directory: Path) -> None:
    is_known = spells["casualty"] >= 0
    truth = spells[["admission_id", "kind", "injury_count"]].assign(
        length_of_stay=spells["stay"], is_known_to_police=is_known
    )
    write_csv(truth, directory / "admissions.csv")
    links = spells[is_known & (spells["kind"] == "first")]
    write_csv(_join_casualty_keys(links, casualties), directory / "links.csv")


def write_spell_truth(spells: pd.DataFrame, gazetteer: Gazetteer, path: Path) -> None:
    """Write each spell's areas, cluster and outcome, from which `derive_extract` selects."""
    forces = load_table("forces").groupby("police_force_area")["police_force"].min()
    areas = gazetteer.postcodes["police_force_area"].array.take(
        spells["recorded_address"].to_numpy(), allow_fill=True
    )
    truth = spells[["admission_id", "spell_id", "person_id", "cluster"]].assign(
        collision_police_force=spells["police_force"],
        hospital_police_force=spells["hospital_police_force"],
        residence_police_force=forces.astype("Int64").reindex(areas).array,
        has_died=spells["dies"],
    )
    write_csv(truth, path)


def write_reference_links(
    rng: Random, spells: pd.DataFrame, casualties: pd.DataFrame, share: float, directory: Path
) -> None:
    sample = spells[(spells["kind"] == "first") & draw_bernoulli(rng, share, len(spells))]
    links = _join_casualty_keys(_add_linkage_errors(rng, sample, casualties), casualties)
    write_csv(links, directory / "simulated-reference-links.csv")


def _add_linkage_errors(
    rng: Random, sample: pd.DataFrame, casualties: pd.DataFrame
) -> pd.DataFrame:
    """Drop some true links, and add false links to casualties of about the same date."""
    by_date = np.argsort(casualties["collision_date"].to_numpy(), kind="stable")
    index = np.searchsorted(
        casualties["collision_date"].to_numpy()[by_date], sample["admission_date"]
    )
    false_match = by_date[index.clip(max=len(by_date) - 1)]
    matches = np.where(
        draw_bernoulli(rng, REFERENCE_MISSED_LINK_RATE, len(sample)), -1, sample["casualty"]
    )
    return sample.assign(
        casualty=np.where(
            draw_bernoulli(rng, REFERENCE_FALSE_LINK_RATE, len(sample)), false_match, matches
        )
    )


def _join_casualty_keys(admissions: pd.DataFrame, casualties: pd.DataFrame) -> pd.DataFrame:
    pairs = casualties[CASUALTY_KEY].convert_dtypes().reindex(admissions["casualty"].to_numpy())
    return pairs.assign(admission_id=admissions["admission_id"].array)[
        ["admission_id", *CASUALTY_KEY]
    ]
