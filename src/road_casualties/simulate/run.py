"""Write a fully simulated input directory."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from .collision_context import join_collision_context
from .collisions import assign_collision_locations, get_expected_collision_count
from .csv_files import write_csv
from .output_directory import replace_directory
from .rates import ErrorRates, get_error_rates
from .sampling import create_rng
from .scenario import Scenario
from .stats19 import NATIONAL_YEARS, check_scale, draw_year, get_districts, validate_years
from .stats19_files import CAMEL_CASE, CURRENT, assign_layouts, write_stats19
from .synthetic_postcodes import generate_gazetteer
from .writer import LinkageSettings, LinkageWriter

PathInput = str | PathLike[str]
NATIONAL_POSTCODES = 1_750_000
POSTCODES_PER_COLLISION = 1.6


@dataclass(frozen=True)
class Summary:
    """The output directory of a run, and its record counts."""

    directory: Path
    casualties: int = 0
    admissions: int = 0
    true_links: int = 0
    episodes: int = 0


def simulate(
    output_directory: PathInput,
    *,
    scale: float = 1.0,
    years: Iterable[int] = NATIONAL_YEARS,
    seed: int = 1,
    profile: str | ErrorRates = "typical",
    forces: Iterable[int] | None = None,
    dft_assumptions: bool = False,
    mix_layouts: bool = True,
    admissions_per_casualty: float = 0.70,
    lsoa_only: bool = False,
    police_lsoa_year: int = 2011,
    unfiltered_hes: bool = False,
    reference_share: float = 0.0,
    scenario: Scenario | None = None,
) -> Summary:
    """Write a fully simulated input directory. docs/simulator.md explains each setting."""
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
    check_scale(scale)
    years, districts = validate_years(years), get_districts(forces)
    layouts = assign_layouts(years) if mix_layouts else dict.fromkeys(years, CURRENT)
    settings = {
        "scale": float(scale),
        "years": years,
        "forces": None if forces is None else districts["police_force"].unique().tolist(),
        "dft_assumptions": dft_assumptions,
        "mix_layouts": mix_layouts,
    }
    with replace_directory(
        Path(output_directory), settings | linkage_settings.to_dict()
    ) as directory:
        postcode_count = POSTCODES_PER_COLLISION * sum(
            get_expected_collision_count(y, districts, scale) for y in years
        )
        rng = create_rng(seed, "postcodes")
        gazetteer = generate_gazetteer(rng, districts, min(postcode_count, NATIONAL_POSTCODES))
        writer = LinkageWriter(directory, gazetteer, linkage_settings)
        for year in years:
            records = draw_year(year, districts, scale, seed, dft_assumptions)
            rng = create_rng(seed, "roads", year)
            collisions = assign_collision_locations(
                rng, gazetteer, records.collisions, police_lsoa_year
            )
            casualties = join_collision_context(collisions, records.vehicles, records.casualties)
            casualties = writer.write_year(year, casualties, layouts[year] == CAMEL_CASE)
            records = replace(records, collisions=collisions, casualties=casualties)
            write_stats19(records, year, layouts[year], directory / "stats19")
            write_csv(records.truth, directory / "truth" / "journeys.csv")
            del records, collisions, casualties  # Keeps one year in memory at a time.
        writer.finish_files()
    return Summary(Path(output_directory), **writer.counts)
