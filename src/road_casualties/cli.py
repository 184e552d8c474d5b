"""The `road-casualties` command. Each subcommand imports what it needs, so that help is quick."""

import os
import shutil
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from dotenv import find_dotenv, load_dotenv
from rich.console import Console
from rich.progress import (
    BarColumn,
    DownloadColumn,
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    TextColumn,
    TimeElapsedColumn,
)

from road_casualties.errors import UserError
from road_casualties.project import copy_project, find_project
from road_casualties.run_dbt import get_target_directory, run_dbt

DFT_FILES = "https://data.dft.gov.uk/road-accidents-safety-data/"
ONS_FILES = "https://raw.githubusercontent.com/ONSdigital/"
DOWNLOADS = Path("data/dft")
DATABASE = Path("road_casualties.duckdb")
SMALL_SCALE = 0.05

app = typer.Typer(
    help="Great Britain's road casualty statistics: driving for work, and police-hospital linkage."
    "\n\nFrom nothing to a report on your area: download, then build, then export --area NAME.",
    add_completion=False,
    no_args_is_help=True,
    # A traceback's local variables could hold records.
    pretty_exceptions_enable=False,
)
console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


class RecordFormat(StrEnum):
    PARQUET = "parquet"
    GEOJSON = "geojson"


Database = Annotated[
    Path, typer.Option("--db", envvar="ROAD_CASUALTIES_DB", dir_okay=False, help="The DuckDB file.")
]


def main() -> None:
    try:
        # dbt reads this file, so without it `export` could open another database than dbt built.
        load_dotenv(find_dotenv(usecwd=True))
        app()
    except (UserError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise SystemExit(1) from None


def _create_progress(*columns: ProgressColumn) -> Progress:
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        *columns,
        TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


def _show_version(is_requested: bool) -> None:
    if is_requested:
        from importlib.metadata import version

        console.print(version("dbt-road-casualties"))
        raise typer.Exit


@app.callback()
def handle_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and stop.")
    ] = False,
) -> None:
    pass


@app.command()
def download(
    years: Annotated[
        str | None,
        typer.Option(
            help="Such as 2024, 2016-2025 or 2019,2023.", show_default="the latest five years"
        ),
    ] = None,
    data: Annotated[
        Path,
        typer.Option(
            envvar="ROAD_CASUALTIES_DATA",
            file_okay=False,
            help="The input directory. Files go in its stats19/.",
        ),
    ] = DOWNLOADS,
    base_url: Annotated[
        str, typer.Option(envvar="ROAD_CASUALTIES_URL", help="DfT's site, or a mirror of it.")
    ] = DFT_FILES,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Fetch files again even if they are already here.")
    ] = False,
    areas: Annotated[
        bool,
        typer.Option("--areas", help="Also fetch ONS's population and boundaries into areas/."),
    ] = False,
    areas_url: Annotated[
        str,
        typer.Option(envvar="ROAD_CASUALTIES_AREAS_URL", help="ONS's repositories, or a mirror."),
    ] = ONS_FILES,
) -> None:
    """Fetch DfT's open collision, vehicle and casualty files."""
    from road_casualties.download import Downloader, parse_years

    year_list = [] if years is None else parse_years(years)
    with _create_progress(DownloadColumn()) as progress:
        downloader = Downloader(base_url, data, progress, refresh)
        downloader.download(year_list)
        if areas:
            downloader.download_areas(areas_url)
    if areas:
        console.print(
            f"For rates per mile, save DfT's tables TRA8904 and TRA8905 in {data / 'areas'}. "
            "Their addresses on GOV.UK change with each edition."
        )
    _suggest_build(data)


def _suggest_build(data: Path) -> None:
    option = "" if data == DOWNLOADS else f' --data "{data}"'
    console.print(f"The files are in {data}. Next: road-casualties build{option}")


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def build(
    context: typer.Context,
    data: Annotated[
        Path | None,
        typer.Option(
            envvar="ROAD_CASUALTIES_DATA",
            exists=True,
            file_okay=False,
            help="The input directory: stats19/, and for linkage hes/ and postcodes/.",
            show_default=f"{DOWNLOADS} if it exists, else the simulated demo",
        ),
    ] = None,
    db: Database = DATABASE,
    verbose: Annotated[bool, typer.Option("--verbose", help="Show all of dbt's output.")] = False,
) -> None:
    """Run both methods and their tests, into one DuckDB file.

    Other options go to dbt build, for example --vars '{work_first_year: 2020}'.
    """
    project = find_project()
    if data:
        os.environ["ROAD_CASUALTIES_DATA"] = str(data.absolute())
    else:
        # A partial build that reads no file ignores this, and keeps the records that it has.
        default = DOWNLOADS if DOWNLOADS.is_dir() else project / "data" / "demo"
        os.environ["ROAD_CASUALTIES_DEFAULT_DATA"] = str(default.absolute())
        if default != DOWNLOADS:
            console.print("No input directory was given: the default is the SIMULATED demo data.")
    console.print(f"Building {db}")
    with _create_progress(MofNCompleteColumn()) as progress:
        # Unit tests expect the default settings, and --select would otherwise bring them in.
        command = ["build", "--exclude-resource-type", "unit_test", *context.args]
        run_dbt(command, project, db, None if verbose else progress)
    option = "" if db == DATABASE else f' --db "{db}"'
    console.print(f"Built {db}. Next: road-casualties export{option}")


@app.command()
def export(
    db: Database = DATABASE,
    out: Annotated[
        Path,
        typer.Option(
            file_okay=False, help="The directory to write. An earlier export is replaced."
        ),
    ] = Path("export"),
    area: Annotated[
        str | None,
        typer.Option(help="Profile one police force or local authority, by name or code."),
    ] = None,
    records: Annotated[
        list[RecordFormat] | None,
        typer.Option(help="Also write each collision, vehicle and casualty, from open fields."),
    ] = None,
) -> None:
    """Write a report, a workbook and CSV files. Hospital figures have disclosure control."""
    with _create_progress() as progress:
        progress.add_task("Exporting", total=None)
        from road_casualties.export.database import is_linkage_omitted
        from road_casualties.export.directory import write_export

        messages = write_export(db, out, area, records or [])
    if is_linkage_omitted(db):
        messages.append("The linkage failed in the last build, so the export leaves it out.")
    console.print("\n".join(messages))


@app.command()
def docs(
    db: Database = DATABASE,
    out: Annotated[Path, typer.Option(dir_okay=False, help="The page to write.")] = Path(
        "road_casualties_docs.html"
    ),
) -> None:
    """Write one page that describes every table and column, and how they connect."""
    if not db.is_file():
        raise UserError(f"{db} does not exist. Run road-casualties build first.")
    project = find_project()
    with _create_progress() as progress:
        run_dbt(["docs", "generate", "--static"], project, db, progress)
    out.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(get_target_directory(project, db) / "static_index.html", out)
    console.print(f"Wrote {out}. Open it in a browser.")


@app.command()
def simulate(
    out: Annotated[
        Path, typer.Option(file_okay=False, help="The input directory to write.")
    ] = Path("data/simulated"),
    scale: Annotated[
        float | None,
        typer.Option(help="Size, as a multiple of Great Britain's.", show_default=str(SMALL_SCALE)),
    ] = None,
    years: Annotated[
        str | None,
        typer.Option(help="Such as 2021-2024.", show_default="2016-2025, or those planted on"),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same files.")] = 1,
    profile: Annotated[
        str, typer.Option(help="How many recording errors: low, typical or high.")
    ] = "typical",
    plant_on: Annotated[
        Path | None,
        typer.Option(exists=True, help="Real STATS19 files, to simulate only the admissions."),
    ] = None,
    postcodes: Annotated[
        Path | None, typer.Option(exists=True, help="The NSPL or ONSPD, which --plant-on needs.")
    ] = None,
    lsoa_only: Annotated[
        bool, typer.Option("--lsoa-only", help="Give homes as LSOAs, with no postcodes.")
    ] = False,
    reference_share: Annotated[
        float, typer.Option(help="The share of admissions to put in reference_links/.")
    ] = 0.0,
) -> None:
    """Write simulated inputs whose true links and journey purposes are known."""
    if (plant_on is None) != (postcodes is None):
        raise UserError("--plant-on and --postcodes go together. Give both, or neither.")
    if plant_on and scale is not None:
        raise UserError("--scale does not apply with --plant-on: the real files set the size.")
    from road_casualties import simulate as simulator
    from road_casualties.download import parse_years

    settings: dict[str, Any] = {
        "seed": seed,
        "profile": profile,
        "lsoa_only": lsoa_only,
        "reference_share": reference_share,
    }
    if years is not None:
        settings["years"] = parse_years(years)
    with _create_progress() as progress:
        progress.add_task("Simulating", total=None)
        try:
            if plant_on and postcodes:
                made = simulator.plant(plant_on, postcodes, out, **settings)
            else:
                size = SMALL_SCALE if scale is None else scale
                made = simulator.simulate(out, scale=size, **settings)
        except ValueError as error:
            raise UserError(str(error)) from None
    console.print(f"Simulated {made.admissions:,} admissions for {made.casualties:,} casualties.")
    _suggest_build(out)


@app.command()
def init(
    directory: Annotated[
        Path, typer.Argument(file_okay=False, help="Where to put the copy.")
    ] = Path("road-casualties"),
) -> None:
    """Copy the dbt project out, to edit its weights, settings or SQL."""
    copy_project(directory)
    console.print(
        f"Copied the project to {directory}. Inside it, run dbt build or road-casualties build."
    )
