"""The lines that end a build: what was read, what was not, and the faults that were accepted."""

from road_casualties.build.store import Store

MAXIMUM_NOTE_COUNT = 10
# Every real file has some homes that are not known, so those are only listed in `input_problems`.
ROUTINE_PROBLEMS = ["invalid_home", "unknown_postcode"]


def summarise_inputs(
    store: Store, current_models: set[str], input_directory: str | None, was_read: bool
) -> list[str]:
    """Summarise each source whose gate is among `current_models`."""
    sources = [name for name in ("stats19", "linkage") if f"{name}_gate" in current_models]
    if not sources:
        return []
    files, problems = (
        " union all by name ".join(f"(from {{db}}.staging.{name}_{table})" for name in sources)
        for table in ("files", "problems")
    )
    [(file_count,)] = store.fetch_rows(f"select count(kind) from ({files})")
    lines = [
        f"Read {file_count} file(s) from {input_directory}."
        if was_read
        else f"No file was read: the records are those that were read from {input_directory}."
    ]
    skipped = store.fetch_rows(f"""
        select reason_not_read, count(*), array_to_string(min(file_name, 5), ', ')
        from ({files}) where reason_not_read is not null group by all order by all
    """)
    for reason, count, names in skipped:
        more = ", and more in input_files" if count > 5 else ""
        lines.append(f"Note: {count} file(s) not read ({reason}): {names.replace('\r', '')}{more}")
    notes = store.fetch_rows(
        f"select message from ({problems}) where not list_contains(?, problem_code) order by all",
        [ROUTINE_PROBLEMS],
    )
    lines += [f"Note: {message}" for (message,) in notes[:MAXIMUM_NOTE_COUNT]]
    if len(notes) > MAXIMUM_NOTE_COUNT:
        lines.append(f"Note: input_problems has {len(notes) - MAXIMUM_NOTE_COUNT} more notes.")
    query = (
        "from {db}.staging.input_sources where is_linkage_simulated"
        if "linkage" in sources
        else "from {db}.staging.stats19_source where is_stats19_simulated"
    )
    if store.fetch_rows(query):
        lines.append("This build holds simulated records. See is_simulated on each table.")
    return lines
