"""Turn admissions into HES spells and episodes."""

import numpy as np
import pandas as pd
import pyarrow as pa

from .addresses import add_typos, draw_alternative_addresses, split_postcodes
from .gazetteer import Gazetteer
from .rates import ErrorRates
from .sampling import (
    Array,
    Random,
    draw_bernoulli,
    draw_categorical,
    format_numbers,
    load_table,
    rank_within_groups,
)

EMERGENCY_METHODS = {"21": 92, "22": 1.5, "24": 1, "28": 2.5, "2A": 2, "2D": 1}
OUT_OF_SCOPE_CAUSES = {"V811": 1, "V814": 2, "V929": 2, "V939": 3, "V959": 1, "W19X": 8, "W010": 4}
OUT_OF_SCOPE_SHARE = 0.02
PLANNED_RETURN_SHARE = 0.02
DIAGNOSES = [f"DIAG_{index:02}" for index in range(1, 21)]
NO_INJURY_DIAGNOSIS = "R51X"
LONG_EPIKEY_YEAR = 2021
# Log hazard ratio of a change of consultant, per unit of harm.
HANDOVER_HARM_EFFECT = 0.4
MAX_HANDOVER_COUNT = 20


def draw_spells(
    rng: Random, gazetteer: Gazetteer, admissions: pd.DataFrame, rates: ErrorRates, year: int
) -> pd.DataFrame:
    """Add transfers, readmissions, and planned and out-of-scope spells, labelled in `kind`."""
    size = len(admissions)
    out_of_scope = admissions[draw_bernoulli(rng, OUT_OF_SCOPE_SHARE, size)]
    out_of_scope = out_of_scope.assign(
        kind="out_of_scope",
        casualty=-1,
        cluster="",
        cause=draw_categorical(rng, OUT_OF_SCOPE_CAUSES, len(out_of_scope)),
        address=out_of_scope["address"].to_numpy()[rng.permutation(len(out_of_scope))],
        age=out_of_scope["age"].to_numpy()[rng.permutation(len(out_of_scope))],
    )
    first = pd.concat([admissions.assign(kind="first"), out_of_scope], ignore_index=True)
    size, harm = len(first), first["harm"].to_numpy()
    stay = np.exp(0.35 + 0.95 * harm + 1.05 * rng.normal(size=size)).clip(max=300).astype(int)
    injuries = rng.poisson(np.exp(0.55 + 0.55 * harm)).clip(max=len(DIAGNOSES) - 1)
    first = first.assign(
        person_id=format_numbers(f"SIM{year}", rng.permutation(size), 25),
        method=draw_categorical(rng, EMERGENCY_METHODS, size),
        stay=stay,
        injury_count=injuries,
        **_draw_recorded_identifiers(rng, gazetteer, first, rates),
    )

    is_transferred = draw_bernoulli(rng, rates.transferred, size)
    days_before_transfer = np.minimum(stay, rng.integers(0, 3, size))
    transfers = _shift_spells(first, days_before_transfer, "transfer").assign(
        method="2B", provider="T01", stay=stay - days_before_transfer
    )
    gaps = stay + rng.geometric(0.09, size)
    readmissions = _shift_spells(first, gaps, "readmission").assign(
        stay=rng.geometric(0.35, size) - 1
    )
    planned = _shift_spells(first, gaps + 7, "planned").assign(method="11", stay=0)
    first["stay"] = np.where(is_transferred, days_before_transfer, stay)
    survives = ~first["dies"].to_numpy()
    first["dies"] &= ~is_transferred
    is_readmitted = survives & draw_bernoulli(rng, rates.readmitted, size)
    is_planned = survives & ~is_readmitted & draw_bernoulli(rng, PLANNED_RETURN_SHARE, size)
    spells = pd.concat(
        [first, transfers[is_transferred], readmissions[is_readmitted], planned[is_planned]]
    )
    return spells.sort_values("admission_date", kind="stable", ignore_index=True)


def _shift_spells(first: pd.DataFrame, days: Array, kind: str) -> pd.DataFrame:
    return first.assign(
        admission_date=first["admission_date"] + pd.to_timedelta(days, unit="D"),
        kind=first["kind"].replace("first", kind),
    )


def _draw_recorded_identifiers(
    rng: Random, gazetteer: Gazetteer, people: pd.DataFrame, rates: ErrorRates
) -> dict[str, pd.Series]:
    size, address = len(people), people["address"].to_numpy()
    address = draw_alternative_addresses(
        rng, gazetteer, address, draw_bernoulli(rng, rates.hospital_postcode_outdated, size)
    )
    codes = add_typos(rng, gazetteer.codes[address], rates.hospital_postcode_mistyped)
    is_missing = draw_bernoulli(rng, rates.hospital_postcode_missing, size)
    outward, inward = split_postcodes(codes)
    pseudo_postcodes = draw_categorical(
        rng, {"ZZ99 3WZ": 5, "ZZ99 3VZ": 2, "ZZ99 3CZ": 2, "": 1}, size
    )
    recorded_address = np.where(is_missing, -1, gazetteer.find_addresses(codes))
    lsoa = gazetteer.get_lsoa_codes(recorded_address, 2011)
    lacks_age_or_sex, is_age = (
        draw_bernoulli(rng, rates.hospital_age_or_sex_missing, size),
        draw_bernoulli(rng, 0.7, size),
    )
    age = people["age"].astype("Int64").mask(lacks_age_or_sex & is_age)
    return {
        "recorded_address": pd.Series(recorded_address),
        "HOMEADD": (outward + " " + inward).mask(
            is_missing, pd.Series(pseudo_postcodes, dtype="str")
        ),
        "LSOA11": lsoa.fillna("Z99999999"),
        "ADMIAGE": age.fillna(999),
        "STARTAGE": age.replace(0, 7006),
        "SEX": people["sex"].astype(str).mask(lacks_age_or_sex & ~is_age, "0"),
    }


def _split_evenly(rng: Random, spells: pd.DataFrame, share: float) -> tuple[Array, Array]:
    """Return each episode's spell index and last day, with a `share` of spells split at random."""
    stay = spells["stay"].to_numpy()
    is_split = draw_bernoulli(rng, share, len(spells))
    counts = 1 + is_split * np.minimum(rng.geometric(0.65, len(spells)), stay + 1)
    spell = np.repeat(np.arange(len(spells)), counts)
    return spell, stay[spell] * (rank_within_groups(spell) + 1) // counts[spell]


def _split_at_handovers(rng: Random, spells: pd.DataFrame, share: float) -> tuple[Array, Array]:
    """Like `_split_evenly`, but long and severe spells change consultant more, and mostly early."""
    stay = spells["stay"].to_numpy()
    exposure = np.sqrt(stay + 0.5) * np.exp(HANDOVER_HARM_EFFECT * spells["harm"].to_numpy())
    hazards = np.geomspace(1e-9, 1e3, 200)
    split_shares = [-np.expm1(-hazard * exposure).mean() for hazard in hazards]
    handovers = rng.poisson(np.interp(share, split_shares, hazards) * exposure)
    spell = np.repeat(np.arange(len(spells)), 1 + handovers.clip(max=MAX_HANDOVER_COUNT))
    # Squaring gives a cumulative hazard that grows as the square root of time, as `exposure` does.
    elapsed = np.where(rank_within_groups(spell) == 0, 1, rng.random(len(spell)) ** 2)
    return spell, np.round(stay[spell] * elapsed[np.lexsort((elapsed, spell))]).astype(int)


def draw_episodes(
    rng: Random, spells: pd.DataFrame, rates: ErrorRates, year: int, is_stay_dependent: bool
) -> pd.DataFrame:
    """Split spells into episodes under HES's own column names."""
    split_spells = _split_at_handovers if is_stay_dependent else _split_evenly
    spell, end_day = split_spells(rng, spells, rates.further_episode)
    order, count = rank_within_groups(spell), np.bincount(spell)[spell]
    start_day = np.where(order == 0, 0, np.roll(end_day, 1))
    rows = spells.take(spell).reset_index(drop=True)
    admitted = rows["admission_date"].to_numpy().astype("M8[D]")
    start, end = (admitted + day.astype("m8[D]") for day in (start_day, end_day))
    is_last = order + 1 == count
    # An episode belongs to the financial year in which it ends.
    financial_year = (end.astype("M8[M]") - np.timedelta64(3, "M")).astype("M8[Y]").astype(
        int
    ) + 1970
    serial = year % 100 * 10**9 + np.arange(len(spell))
    spell_id = format_numbers("9", year % 100 * 10**9 + spell, 11)
    # An earlier episode may lack one of the spell's injury diagnoses.
    diagnosed_count = rows["injury_count"].to_numpy()
    diagnosed_count = diagnosed_count - (
        ~is_last & (diagnosed_count > 1) & draw_bernoulli(rng, 0.3, len(spell))
    )
    return rows[["HOMEADD", "LSOA11", "ADMIAGE", "STARTAGE", "SEX"]].assign(
        FYEAR=format_numbers("", financial_year % 100 * 100 + (financial_year + 1) % 100, 4),
        EPIKEY=format_numbers("1", serial, 11).mask(
            financial_year >= LONG_EPIKEY_YEAR, format_numbers("1", serial, 18)
        ),
        TOKEN_PERSON_ID=rows["person_id"],
        ADMIDATE=_format_dates(admitted),
        ADMIMETH=rows["method"],
        EPISTART=_format_dates(start),
        EPIEND=_format_dates(end),
        EPIORDER=order + 1,
        EPISTAT=3,
        CAUSE=rows["cause"],
        DISDATE=_format_dates(end).where(is_last),
        DISMETH=np.select([~is_last, rows["dies"]], [8, 4], 1),
        SPELDUR=rows["stay"].astype("Int64").where(is_last),
        PROCODE3=rows["provider"],
        PROVSPNOPS=spell_id,
        SUSSPELLID=spell_id,
        **_build_diagnosis_columns(
            _draw_injury_codes(rng, spells)[spell], diagnosed_count, rows["cause"]
        ),
    )


def _format_dates(days: Array) -> pd.Series:
    return pa.array(days).cast(pa.string()).to_pandas()


def _draw_injury_codes(rng: Random, spells: pd.DataFrame) -> Array:
    """Order the injury codes for each person. Major injuries are likelier at high harm."""
    injuries = load_table("injuries")
    is_major = injuries["code"].str[2].isin(["2", "6", "7"]).to_numpy()
    person, people = pd.factorize(spells["person_id"])
    harm = np.zeros(len(people))
    harm[person] = spells["harm"]
    scores = np.log(injuries["weight"].to_numpy()) + rng.gumbel(size=(len(people), len(injuries)))
    scores += np.outer(harm, is_major)
    return np.argsort(-scores, axis=1)[:, : len(DIAGNOSES)].astype(np.int8)[person]


def _build_diagnosis_columns(
    injuries: Array, count: Array, cause: pd.Series
) -> dict[str, pd.Series]:
    """List the injuries and then the external cause, which is never the primary diagnosis."""
    codes = load_table("injuries")["code"].array
    columns = {}
    for index, name in enumerate(DIAGNOSES):
        code_indices = np.where(index < count, injuries[:, index], -1)
        column = pd.Series(codes.take(code_indices, allow_fill=True))
        columns[name] = column.mask(np.equal(count.clip(min=1), index), cause)
    columns[DIAGNOSES[0]] = columns[DIAGNOSES[0]].fillna(NO_INJURY_DIAGNOSIS)
    return columns
