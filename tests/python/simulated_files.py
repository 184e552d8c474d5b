"""Read a simulated directory as text, sharing no code with the simulator."""

import re

import numpy as np
import pandas as pd
from harness import ROOT

CASUALTY_KEY = ["collision_index", "vehicle_reference", "casualty_reference"]


def read_documented_examples():
    page = (ROOT / "docs" / "simulator.md").read_text()
    return re.findall(r"```python\n(.*?)```", page, re.DOTALL)


def read_files(directory, pattern):
    frames = []
    for path in sorted(directory.glob(pattern)):
        frame = pd.read_csv(
            path, sep="|" if path.suffix == ".txt" else ",", dtype=str, keep_default_na=False
        )
        frames.append(frame.rename(columns=lambda c: c.lower().replace("accident_", "collision_")))
    return pd.concat(frames, ignore_index=True)


def read_file_bytes(directory):
    files = [path for path in directory.rglob("*") if path.is_file()]
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in files}


def read_spells(directory):
    """Return each spell's first episode, joined to its ground truth."""
    truth, episodes = read_files(directory, "truth/admissions.csv"), read_files(directory, "hes/*")
    return truth.merge(episodes, left_on="admission_id", right_on="epikey", validate="1:1")


def read_casualties(directory):
    homes = read_files(directory, "stats19/*homes*")[[*CASUALTY_KEY, "casualty_postcode"]]
    return (
        read_files(directory, "stats19/*-casualty-2*")
        .merge(homes, validate="1:1")
        .merge(read_files(directory, "stats19/*-collision-*"), on="collision_index")
    )


def read_true_pairs(directory):
    pairs = (
        read_files(directory, "truth/links.csv")
        .merge(read_spells(directory))
        .merge(read_casualties(directory), on=CASUALTY_KEY)
    )
    delay = pd.to_datetime(pairs.admidate) - pd.to_datetime(pairs.date, format="%d/%m/%Y")
    return pairs.assign(
        delay=delay.dt.days,
        same_postcode=pairs.homeadd.str.replace(" ", "")
        == pairs.casualty_postcode.str.replace(" ", ""),
    )


def read_home_distances(directory):
    """Return casualties with the distance from their police postcode to the collision."""
    rows = read_casualties(directory).merge(
        read_files(directory, "postcodes/nspl.csv"), left_on="casualty_postcode", right_on="pcds"
    )
    north = rows.lat.astype(float) - rows.latitude.astype(float)
    east = (rows.long.astype(float) - rows.longitude.astype(float)) * np.cos(
        np.radians(rows.lat.astype(float))
    )
    return rows.assign(km=111.2 * np.hypot(north, east))
