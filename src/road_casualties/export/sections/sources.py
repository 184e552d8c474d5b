"""The files, settings and software behind the figures.

The publication tables are read by unqualified name, so that `open_results` can substitute those of
driving for work alone.
"""

from duckdb import DuckDBPyRelation

from road_casualties.export.content import Column, Section, Table, TextColumn, fetch_rows
from road_casualties.export.formatting import format_count, format_years
from road_casualties.export.results import Results

POLICE_KINDS = ["collisions", "vehicles", "casualties"]
LINKAGE_KINDS = "^hes_|health|postcode|lsoa_centres|reference_links|casualty_homes"
LINKAGE_ITEMS = (
    "linkage|^(learned_|disclosure_|clinical_|admission_|icd10_|hes|health_|lsoa_police|"
    "stats19_road_users)"
)


def _read_run_record(results: Results, for_linkage: bool, **filters: object) -> DuckDBPyRelation:
    items = results.read_view("publication_run_record", "section, item", **filters)
    return items if for_linkage else items.filter(f"not regexp_matches(item, '{LINKAGE_ITEMS}')")


def list_changed_settings(results: Results, for_linkage: bool = False) -> list[str]:
    changed = _read_run_record(results, for_linkage, section="settings")
    changed = changed.filter("is_changed and not regexp_matches(item, '^input_|_save_|_review_')")
    return [f"{row['item']} ({row['value'] or 'not set'})" for row in fetch_rows(changed)]


def list_edited_seeds(results: Results, for_linkage: bool = False) -> list[str]:
    edited = _read_run_record(results, for_linkage, section="seeds", is_changed=True)
    return [row["item"] for row in fetch_rows(edited)]


def create_source_section(results: Results) -> Section:
    files = _create_file_table(results, False)
    [totals] = fetch_rows(
        results.read_view(
            "work_estimates",
            area_type="total",
            measure="casualties_by_collision",
            severity="all",
            breakdown="all",
        )
        .filter("collision_year is not null")
        .aggregate("sum(records) as records, list(collision_year) filter (records > 0) as years")
    )
    years = format_years(sorted(totals["years"]))
    blocks = [
        f"The driving-for-work estimates use {'simulated ' * results.is_simulated}police (STATS19) "
        f"records of {format_count(totals['records'], 'casualty', 'casualties')} in {years}. "
        "STATS19 covers collisions on public roads in which someone was hurt, if they were "
        "reported to police. Many non-fatal casualties are never reported.",
        f"The build read {format_count(len(files.rows), 'file', 'files')} with road-casualties "
        f"{results.run_record['dbt-road-casualties']}, and passed all its data tests. It follows "
        "DfT's method notes of September 2026. Where they are silent, the choices are ours, and "
        "the project's documentation lists them.",
    ]
    tables = [files, create_flow_table(results, False), _create_run_table(results, False)]
    return Section("data", "Data and settings", list(blocks), folded=tables)


def create_linkage_source_section(results: Results) -> Section:
    files = _create_file_table(results, True)
    text = (
        f"The build read {format_count(len(files.rows), 'file', 'files')} with road-casualties "
        f"{results.run_record['dbt-road-casualties']}, and passed all its data tests."
    )
    tables = [files, _create_run_table(results, True)]
    return Section("data", "Data and settings", [text], folded=tables, is_annex=True)


def _create_file_table(results: Results, for_linkage: bool) -> Table:
    files = results.read_view("publication_input_files", "file_name")
    if not for_linkage:
        files = files.filter(f"not regexp_matches(kind, '{LINKAGE_KINDS}')")
    return results.create_table(
        "input_files",
        "Input files",
        files.select("* exclude (is_simulated)"),
        [
            TextColumn("file_name", "File"),
            Column("records", "Rows (police files only)"),
            TextColumn("sha256", "SHA-256 checksum"),
        ],
        from_hes=for_linkage,
    )


def create_flow_table(results: Results, for_linkage: bool) -> Table:
    order = f"kind not in {POLICE_KINDS}, kind = 'admissions', kind, category_order, category"
    filters = {} if for_linkage else {"kind": POLICE_KINDS}
    # A suppressed breakdown has one row, with no category.
    flow = results.read_view("publication_record_flow", order, **filters).select(
        "replace(replace(kind, 'hes_', 'hospital '), '_', ' ') as kind, "
        "coalesce(category, 'Breakdown withheld') as outcome, records, is_suppressed"
    )
    return results.create_table(
        "record_flow",
        "What became of each record",
        flow,
        [
            TextColumn("kind", "Record"),
            TextColumn("outcome", "Outcome"),
            Column("records", "Records"),
        ],
        ["disclosure"] if for_linkage else [],
        from_hes=for_linkage,
    )


def _create_run_table(results: Results, for_linkage: bool) -> Table:
    items = _read_run_record(results, for_linkage).filter("value is distinct from '{}'")
    return results.create_table(
        "run_record",
        "Settings, software and notes on the run",
        items.select(
            "section, item, coalesce(nullif(trim(value), ''), 'not set') as value, is_changed"
        ).order("section, item"),
        [TextColumn("section", "Part"), TextColumn("item", "Item"), TextColumn("value", "Value")],
        from_hes=for_linkage,
    )
