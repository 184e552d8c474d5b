"""Input directories derived from DfT's real files, and comparisons between builds."""

import duckdb
from harness import SHARED

STATS19 = SHARED / "stats19"
CASES = SHARED.parent / "cases"
TOTALS = """
    select area, measure, severity, collision_year, estimate from work_estimates
    where breakdown = 'all' and severity in ('all', 'ksi') and collision_year is not null
"""


def link_files(directory, *names):
    """Return an input directory that holds the files of each named set of real data."""
    (directory / "stats19").mkdir(parents=True)
    for name in names:
        for path in (STATS19 / name / "stats19").iterdir():
            (directory / "stats19" / f"{name}-{path.name}").symlink_to(path)
    return directory


def write_extract(directory, name, condition="true", replacements=None, drop_historic=False):
    """Write the collisions of `name` that meet `condition`, with their vehicles and casualties."""
    (directory / "stats19").mkdir(parents=True, exist_ok=True)
    paths = sorted((STATS19 / name / "stats19").iterdir())
    with duckdb.connect() as connection:
        for pattern in (("accidents", "collision"), ("vehicle",), ("casualties", "casualty-last")):
            [path] = [p for p in paths if any(word in p.name.lower() for word in pattern)]
            rows = connection.read_csv(str(path), all_varchar=True)
            if "collision" in pattern:
                rows = rows.filter(condition)
                rows.select("#1 as key").create("chosen")
                if replacements:
                    rows = rows.select(f"* replace ({replacements})")
            else:
                rows = rows.filter(f'"{rows.columns[0]}" in (from chosen)')
            if drop_historic:
                rows = rows.select("columns(lambda name: name not like '%_historic')")
            rows.write_csv(str(directory / "stats19" / f"{name}-{pattern[0]}.csv"))
    return directory


def get_totals(build, condition="area_type = 'total'"):
    totals = build.query(f"{TOTALS} and ({condition})")
    return totals.set_index(["area", "measure", "severity", "collision_year"]).estimate.sort_index()


def get_largest_difference(actual, expected):
    """Return the largest relative difference, over the rows of `actual`."""
    assert len(actual)
    return (actual / expected.loc[actual.index] - 1).abs().max(skipna=False)
