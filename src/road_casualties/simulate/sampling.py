"""Random streams, the packaged tables, and array helpers that the other modules share."""

import zlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Array = NDArray[Any]
Random = np.random.Generator


def create_rng(seed: int, stream_name: str, year: int = 0) -> Random:
    """Return an independent stream, so that one step's draws do not affect another's."""
    # `stream_name` is part of the seed: renaming a stream changes the output.
    if seed < 0:
        raise ValueError(f"seed must be 0 or more, not {seed}.")
    return np.random.default_rng([seed, zlib.crc32(stream_name.encode()), year])


@cache
def load_table(name: str) -> pd.DataFrame:
    """Return a packaged table. Callers share it and must not mutate it."""
    with (files(__package__) / "tables" / f"{name}.csv").open("rb") as file:
        return pd.read_csv(file)


def draw_bernoulli(rng: Random, probability: float | Array, size: int) -> Array:
    return rng.random(size) < probability


def draw_indices(rng: Random, weights: Any, size: int) -> Array:
    """Draw indices into `weights`, with replacement."""
    cumulative_weights = np.cumsum(np.asarray(weights, dtype=float))
    return np.searchsorted(
        cumulative_weights, rng.random(size) * cumulative_weights[-1], side="right"
    )


def draw_categorical(rng: Random, weights: Mapping[Any, float], size: int) -> Array:
    """Draw keys of `weights`, with replacement."""
    return np.array(list(weights))[draw_indices(rng, list(weights.values()), size)]


def map_codes(codes: Any, values: Mapping[int, Any], default: Any) -> Array:
    """Map integer codes to values."""
    return np.array([*values.values(), default])[pd.Index(list(values)).get_indexer(codes)]


def rank_within_groups(groups: Array) -> Array:
    """Number the members of each group from 0. `groups` must be sorted."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


def format_numbers(prefix: str, numbers: Array, digits: int) -> pd.Series:
    """Return `numbers` zero-padded to `digits` after `prefix`, such as SIM000042."""
    padded = pc.utf8_lpad(pa.array(numbers).cast(pa.string()), digits, "0")
    return pc.binary_join_element_wise(prefix, padded, "").to_pandas()
