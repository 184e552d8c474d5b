"""Write episodes as pipe-delimited HES extracts, one file per financial year."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .csv_files import to_text_table, write_table
from .episodes import DIAGNOSES
from .sampling import Random, draw_categorical, format_numbers

EXTRACT_COLUMNS = """
    FYEAR EPIKEY TOKEN_PERSON_ID ADMIDATE ADMIMETH EPISTART EPIEND EPIORDER EPISTAT ADMIAGE STARTAGE
    SEX HOMEADD LSOA11 CAUSE DISDATE DISMETH SPELDUR PROCODE3 PROVSPNOPS SUSSPELLID
"""
WIDE_COLUMNS = """
    ACSCFLAG ACTIVAGE ADMIAGE ADMIDATE ADMIMETH ADMINCAT ADMISORC ADMISTAT AEKEY ALCBRDDIAG
    ALCBRDFRAC ALCDIAG ALCDIAG_4 ALCFRAC ALCNRWDIAG ALCNRWFRAC AT_GP_PRACTICE AT_RESIDENCE
    AT_TREATMENT BEDYEAR CANNET CANREG CARERSI CAUSE CAUSE_3 CAUSE_4 CCG_GP_PRACTICE
    CCG_RESIDENCE CCG_TREATMENT CENDUR CENSAGE CENSTAT CENWARD CLASSPAT CURRWARD_ONS DETDUR
    DETNCAT DETNDATE DIAG_3_CONCAT DIAG_4_CONCAT DIAG_COUNT DISDATE DISDEST DISMETH DISREADYDATE
    DOMPROC ELECDATE ELECDUR ELECDUR_CALC ENDAGE EPIDUR EPIEND EPIKEY EPIORDER EPISTART EPISTAT
    EPITYPE ETHNOS ETHRAW FAE FAE_EMERGENCY FCE FIRSTREG FYEAR GORTREAT GPPRAC HRGLATE35 HRGNHS
    HRGNHSVN INTMANIG LEGALGPA LEGALGPC LEGLCAT LEGLSTAT LSOA01 LSOA11 MAINSPEF MARSTAT MENTCAT
    MSOA01 MSOA11 MYDOB NEWNHSNO_CHECK NHSNOIND OACODE11 OPERSTAT OPERTN_3_CONCAT
    OPERTN_4_CONCAT OPERTN_COUNT ORGPPPID PCONSULT POSOPDUR PREOPDUR PROCODE PROCODE3 PROCODE5
    PROCODET PROTYPE PROVSPNOPS REFERORG RESLADST_ONS RTTPEREND RTTPERSTART RTTPERSTAT
    RURURB_IND SENDER SEX SITETRET SPELBGIN SPELDUR SPELEND STARTAGE STARTAGE_CALC SUSCOREHRG
    SUSHRG SUSHRGVERS SUSLDDATE SUSRECID SUSSPELLID TOKEN_PERSON_ID TRETSPEF VIND WAITDAYS
    WAITLIST WARDSTRT
"""
WIDE_SERIES = {
    "DIAG": 20,
    "DIAG_3": 12,
    "DIAG_4": 12,
    "OPDATE": 24,
    "OPERTN": 24,
    "OPERTN_3": 24,
    "OPERTN_4": 24,
}
IDENTIFIERS = {
    "EPIKEY": ("2", 18),
    "PROVSPNOPS": ("8", 13),
    "SUSSPELLID": ("8", 13),
    "TOKEN_PERSON_ID": ("SIMX", 28),
}
EPISODES_PER_TRANSPORT_EPISODE = 300
ILLNESSES = ["J189", "N390", "I219", "R074", "H269", "K219", "C509", "M179", "I10X", "E119"]
TRANSPORT_ROWS_PER_BATCH = 500


def write_hes(
    rng: Random,
    episodes: pd.DataFrame,
    directory: Path,
    year: int,
    *,
    lsoa_only: bool,
    unfiltered: bool,
) -> int:
    """Append a collision year's episodes to their files, and return the number of rows written."""
    columns = (
        _get_unfiltered_columns(lsoa_only) if unfiltered else EXTRACT_COLUMNS.split() + DIAGNOSES
    )
    columns = [name for name in columns if not (lsoa_only and name == "HOMEADD")]
    row_count = 0
    for financial_year, rows in episodes.groupby("FYEAR"):
        path = directory / f"simulated-hes-apc-{financial_year}.txt"
        if unfiltered:
            row_count += _write_unfiltered_file(
                rng, rows, columns, path, year % 100 * 10**10 + row_count
            )
        else:
            write_table(to_text_table(rows, columns), path, "|")
            row_count += len(rows)
    return row_count


def _get_unfiltered_columns(lsoa_only: bool) -> list[str]:
    """Return a real extract's 265 columns. HOMEADD, which it lacks, replaces WARDSTRT."""
    series = [f"{name}_{n + 1:02}" for name, count in WIDE_SERIES.items() for n in range(count)]
    named_columns = WIDE_COLUMNS if lsoa_only else WIDE_COLUMNS.replace("WARDSTRT", "HOMEADD")
    return sorted(named_columns.split() + series)


def _add_unfiltered_columns(rows: pd.DataFrame, columns: list[str]) -> pa.Table:
    """Add HES's derived columns, and fill unmodelled ones so that scan times are realistic."""
    derived: dict[str, pd.Series] = {f"CAUSE_{n}": rows["CAUSE"].str[:n] for n in (3, 4)}
    for n in (3, 4):
        truncated = {name.replace("_", f"_{n}_"): rows[name].str[:n] for name in DIAGNOSES}
        concatenated = pc.binary_join_element_wise(
            *to_text_table(pd.DataFrame(truncated), list(truncated)).columns,
            ",",
            null_handling="skip",
        )
        derived |= truncated | {f"DIAG_{n}_CONCAT": concatenated.to_pandas().set_axis(rows.index)}
    is_first = rows["EPIORDER"] == 1
    derived["FAE"] = is_first.astype(int)
    derived["FAE_EMERGENCY"] = (is_first & rows["ADMIMETH"].str.startswith("2")).astype(int)
    derived |= dict.fromkeys(["PROCODE", "PROCODE5", "PROCODET"], rows["PROCODE3"])
    derived["STARTAGE_CALC"] = rows["ADMIAGE"].where(rows["STARTAGE"].notna()).astype("Int64")
    null_column = pd.Series(None, rows.index, "str")
    derived |= {
        name: null_column for name in columns if name.startswith(("OPDATE", "OPERTN", "LSOA01"))
    }
    return to_text_table(
        pd.concat([rows, pd.DataFrame(derived)], axis="columns"), columns, fill_value="9999"
    )


def _write_unfiltered_file(
    rng: Random, rows: pd.DataFrame, columns: list[str], path: Path, first_serial_number: int
) -> int:
    """Interleave `rows` with non-transport episodes, built from preformatted lines for speed."""
    pool = rows.take(rng.integers(0, len(rows), 5000)).reset_index(drop=True)
    illnesses = {name: rng.choice(ILLNESSES, len(pool)) for name in DIAGNOSES[:5]}
    pool = pool.drop(columns=["CAUSE", *DIAGNOSES]).assign(
        ADMIMETH=draw_categorical(
            rng, {"11": 35, "12": 10, "13": 10, "21": 28, "22": 7, "31": 10}, len(pool)
        ),
        **dict.fromkeys(["CAUSE", *DIAGNOSES[5:]], pd.Series(None, pool.index, "str")),
        **illnesses,
        **dict.fromkeys(IDENTIFIERS, "\t"),
    )
    split_lines = pc.split_pattern(_format_lines(_add_unfiltered_columns(pool, columns)), "\t")
    segments = [pc.list_element(split_lines, n) for n in range(len(IDENTIFIERS) + 1)]
    wide = _add_unfiltered_columns(rows, columns)
    write_table(wide.slice(0, 0), path, "|")
    with path.open("ab") as file:
        for start in range(0, len(rows), TRANSPORT_ROWS_PER_BATCH):
            lines = _format_lines(wide.slice(start, TRANSPORT_ROWS_PER_BATCH))
            size = len(lines) * (EPISODES_PER_TRANSPORT_EPISODE - 1)
            numbers = first_serial_number + start * EPISODES_PER_TRANSPORT_EPISODE + np.arange(size)
            pool_indices = rng.integers(0, len(pool), size)
            cells = [segments[0].take(pool_indices)]
            for (prefix, digits), segment in zip(IDENTIFIERS.values(), segments[1:], strict=True):
                cells += [
                    pa.array(format_numbers(prefix, numbers, digits), pa.string()),
                    segment.take(pool_indices),
                ]
            batch = pa.chunked_array([lines, pc.binary_join_element_wise(*cells, "")])
            shuffled = batch.take(rng.permutation(len(batch))).to_pylist()
            file.write(("\n".join(shuffled) + "\n").encode())
    return len(rows) * EPISODES_PER_TRANSPORT_EPISODE


def _format_lines(rows: pa.Table) -> pa.Array:
    joined = pc.binary_join_element_wise(*rows.columns, "|", null_handling="replace")
    return joined.combine_chunks()
