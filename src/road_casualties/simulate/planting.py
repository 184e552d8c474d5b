"""Simulate addresses and admissions for real police records."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .output_directory import check_paths_disjoint, replace_directory
from .rates import ErrorRates, get_error_rates
from .run import PathInput, Summary
from .scenario import Scenario
from .staged_inputs import FIRST_LINKAGE_YEAR, StagedInputs
from .stats19 import validate_years
from .writer import LinkageSettings, LinkageWriter


def plant(
    source: PathInput,
    postcodes: PathInput,
    output_directory: PathInput,
    *,
    lsoa_centres: PathInput | None = None,
    years: Iterable[int] | None = None,
    **settings: Any,
) -> Summary:
    """Copy the STATS19 files in `source`, and add simulated addresses and admissions.

    `settings` are the other keyword arguments of `plant_staged`.
    """
    years = None if years is None else validate_years(years)
    first_year = FIRST_LINKAGE_YEAR if years is None else years[0]
    inputs = StagedInputs(source, postcodes, lsoa_centres=lsoa_centres, first_year=first_year)
    return plant_staged(inputs, output_directory, years=years, **settings)


def plant_staged(
    inputs: StagedInputs,
    output_directory: PathInput,
    *,
    years: Iterable[int] | None = None,
    seed: int = 1,
    profile: str | ErrorRates = "typical",
    admissions_per_casualty: float = 0.243,
    lsoa_only: bool = False,
    police_lsoa_year: int = 2011,
    unfiltered_hes: bool = False,
    reference_share: float = 0.0,
    scenario: Scenario | None = None,
) -> Summary:
    """Like `plant`, but reuse `inputs`, so that many runs read the files once."""
    linkage_settings = LinkageSettings(
        int(seed),
        get_error_rates(profile),
        admissions_per_casualty,
        lsoa_only,
        police_lsoa_year,
        unfiltered_hes,
        reference_share,
        scenario,
    )
    check_paths_disjoint(Path(output_directory), inputs.paths)
    settings = linkage_settings.to_dict()
    with replace_directory(Path(output_directory), settings) as directory:
        settings["years"] = _select_years(inputs.get_years(), years)
        if police_lsoa_year == 2021 and inputs.gazetteer.has_one_census:
            raise ValueError(
                "police_lsoa_year=2021 requires postcodes with both 2011 and 2021 LSOA codes, "
                "or lsoa_centres."
            )
        inputs.copy_stats19_files(directory / "stats19")
        writer = LinkageWriter(directory, inputs.gazetteer, linkage_settings)
        for year in settings["years"]:
            writer.write_year(year, inputs.get_casualties(year), write_lsoa_column=True)
        writer.finish_files()
    return Summary(Path(output_directory), **writer.counts)


def _select_years(available_years: list[int], requested_years: Iterable[int] | None) -> list[int]:
    if requested_years is None:
        requested_years = [
            year for year in available_years if year >= FIRST_LINKAGE_YEAR
        ] or available_years
    years = validate_years(requested_years)
    if missing_years := sorted(set(years) - set(available_years)):
        raise ValueError(
            f"The STATS19 files have no collisions in {', '.join(map(str, missing_years))}."
        )
    return years
