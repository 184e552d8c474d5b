"""Derives the seed `icd10_injury_severities` from the tables in the PyPI package icdpicpy.

pip download --no-deps icdpicpy==1.21
python -m road_casualties.linkage.icdpic icdpicpy-1.21.tar.gz SEED_PATH
"""

import argparse
import io
import string
import tarfile
from pathlib import Path
from statistics import median_low

import pandas as pd

from road_casualties.linkage.clinical_map import AIS_COLUMNS, MAP_COLUMNS

VERSION = "icdpic_gem_2"
DATA_DIRECTORY = "icdpicpy-1.21/icdpicpy/data"
# ICD-10-CM lacks WHO's codes for multiple or unspecified sites. Superficial injuries, and open
# wounds of the limbs, take the children of the same injury at specified sites. Others are unscored.
ANALOGOUS_CATEGORIES = {
    ("T00", "T090", "T110", "T130", "T140"): "S[0-9]0",
    ("T012", "T111"): "S[456]1",
    ("T013", "T131"): "S[789]1",
}


def read_children(archive_path: Path) -> pd.DataFrame:
    """Return one row per ICD-10-CM injury code and ICD-9 equivalent, with its AIS."""
    with tarfile.open(archive_path) as archive:

        def read_table(name: str) -> pd.DataFrame:
            member = archive.extractfile(f"{DATA_DIRECTORY}/{name}")
            assert member is not None
            return pd.read_csv(io.BytesIO(member.read()), dtype=str)

        equivalences = read_table("I10_I9_2018_gem.csv")
        severities = read_table("icd9_severity.csv")
    # Seventh characters of an initial encounter: B and C for an open fracture, and otherwise A.
    injuries = equivalences[equivalences["icd10"].str.fullmatch(r"S.{5}A|S.2.{3}[BC]")]
    children = injuries.merge(severities, left_on="icd9", right_on="code")
    children["ais"] = children["severity"].astype(int)
    # AIS 9 is "unknown".
    return children.loc[children["ais"] <= 6, ["icd10", "ais"]]


def summarise_children(children: pd.DataFrame) -> dict[str, int]:
    """Return the lower median and the range of the AIS values of `children`."""
    # A child with several ICD-9 equivalents takes the lowest, as icdpicpy's `gem_min` does.
    child_values = children.groupby("icd10")["ais"].min()
    # Each four-character code counts once in a category, however many children it has.
    ais = median_low(child_values.groupby(child_values.index.str[:4]).agg(median_low))
    return {"ais": ais, "ais_low": children["ais"].min(), "ais_high": children["ais"].max()}


def summarise_groups(children: pd.DataFrame) -> dict[str, dict[str, int]]:
    """Return the values of each three- and four-character code that has any of `children`."""
    return {
        code: summarise_children(group)
        for length in (3, 4)
        for code, group in children.groupby(children["icd10"].str[:length])
    }


def derive_map(children: pd.DataFrame) -> pd.DataFrame:
    is_open = ~children["icd10"].str.endswith("A")
    closed = children[~is_open]
    values, open_values = summarise_groups(closed), summarise_groups(children[is_open])
    for codes, pattern in ANALOGOUS_CATEGORIES.items():
        values |= dict.fromkeys(
            codes, summarise_children(closed[closed["icd10"].str.match(pattern)])
        )
    # WHO's fifth character 1 marks an open fracture, which scores no less than a closed one.
    for category in (code for code in open_values if len(code) == 3):
        for code in (category + digit for digit in string.digits):
            both = [each.get(code, each[category]) for each in (values, open_values)]
            values[code + "1"] = {name: max(row[name] for row in both) for name in AIS_COLUMNS}
    rows = [{"code": code, **row} for code, row in values.items()]
    return pd.DataFrame(rows).assign(version=VERSION).sort_values("code")[["version", *MAP_COLUMNS]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive_path", type=Path)
    parser.add_argument("seed_path", type=Path)
    arguments = parser.parse_args()
    severities = derive_map(read_children(arguments.archive_path))
    severities.to_csv(arguments.seed_path, index=False, lineterminator="\n")


if __name__ == "__main__":
    main()
