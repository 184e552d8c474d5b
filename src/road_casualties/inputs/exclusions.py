"""The rows that are counted during the scan and never stored, as SQL conditions by row status."""

from duckdb import DuckDBPyRelation


def exclude_early_years(manifest: DuckDBPyRelation) -> dict[str, str]:
    """Return the exclusion of STATS19 rows from before the first year that either method uses."""
    [(first_year,)] = manifest.aggregate("min(first_year)").fetchall()
    return {"early_year": f"try_cast(collision_year as integer) between 1979 and {first_year - 1}"}


def exclude_other_episodes(diagnoses: DuckDBPyRelation) -> dict[str, str]:
    """Return the exclusion of HES episodes that can be no part of a transport spell.

    `diagnoses` is `base_hes_diagnoses`. The conditions test raw text, so they exclude too little
    rather than too much, and `transport_hes_episodes` completes the selection.
    """
    # Later emergency episodes carry a spell's discharge, often without repeating its cause.
    is_other = """case
        when cause like 'V%' then false
        when contains(causes, 'V') or contains(causes, 'v') then false
        -- A spreadsheet error is stored, so that it is reported.
        when contains(causes, '#') then false
        when try_cast(epiorder as float) = 1 or epiorder is null then true
        else not coalesce(contains(admimeth, '2') or contains(admimeth, '6'), false)
    end""".replace("causes", "concat(cause, cause_4, diagnoses)")
    listed = diagnoses.filter("diag_code like 'V%'").select("epikey")
    if listed.limit(1).fetchall():
        is_other += f" and not coalesce(parse_key(epikey) in ({listed.sql_query()}), false)"
    return {
        "no_cause": f"case when coalesce(cause, cause_4, diagnoses) is null then {is_other} end",
        "other_cause": is_other,
    }
