"""DfT's published linkage in Splink: the same weights and blocking, then the best pair."""

import csv
from itertools import groupby
from math import sin
from pathlib import Path
from typing import Any

import duckdb
from splink import DuckDBAPI, Linker, SettingsCreator
from splink.comparison_level_library import DistanceInKMLevel

WEIGHTS = Path(__file__).parents[1] / "seeds" / "method" / "linkage_weights.csv"
KM_PER_MILE = 1.609344
EARTH_RADIUS_KM = 6371
# Splink takes probabilities. With this one among non-matches, log2(m / u) is DfT's weight.
U_PROBABILITY = 2.0**-12

COLUMNS = "age, sex, postcode, class_code, road_user_code, has_other_vehicle"
# Ten equality rules ran faster than two rules with an age filter, or than one rule on a single key.
BLOCKING: list[Any] = [
    f"l.sex = r.sex and l.day - {delay} = r.day and l.age + ({years}) = r.age"
    for delay in (0, 1)
    for years in range(-2, 3)
]
AGREEMENTS = {
    "class": "nullif(class_code_l, 3) = class_code_r",
    "type": "road_user_code_l = road_user_code_r",
    "severity": "is_serious_r",
    "other_vehicle": "has_other_vehicle_l = has_other_vehicle_r",
}


def best_pairs(
    connection: duckdb.DuckDBPyConnection, admissions: str, casualties: str, shortcuts: bool = False
) -> None:
    """Create `splink_best_pairs`: admission_row, casualty_row, score, runner_up_score.

    Scores are in hundredths. The two relations need COLUMNS, latitude, longitude, their row number
    and date, and the casualties `is_serious`. With `shortcuts`, Splink also borrows this project's
    postcode masks and sphere points, which it does not offer itself.
    """
    columns = COLUMNS + (", postcode_mask, x, y, z" if shortcuts else ", latitude, longitude")
    api = DuckDBAPI(connection)
    sides = []
    for name, relation, row, date, serious in (
        ("admissions", admissions, "admission_row", "admission_date", "null::boolean"),
        ("casualties", casualties, "casualty_row", "collision_date", "is_serious"),
    ):
        connection.execute(
            f"create or replace view splink_{name} as select {row} as unique_id, {columns}, "
            f"({date} - date '1970-01-01')::integer as day, {serious} as is_serious from {relation}"
        )
        sides.append(api.register(f"splink_{name}", dataset_display_name=name[0]))
    settings = SettingsCreator(
        link_type="link_only",
        probability_two_random_records_match=0.5,
        blocking_rules_to_generate_predictions=BLOCKING,
        comparisons=list(_create_comparisons(shortcuts)),
        retain_matching_columns=False,
    )
    pairs = Linker(sides, settings, log_level="ERROR").inference.predict()
    connection.execute(f"""
        create or replace table splink_best_pairs as
        select admission_row, -best[1].row as casualty_row, best[1].score as score,
            best[2].score as runner_up_score
        from (
            select unique_id_l as admission_row,
                max({{score: round(match_weight * 100)::integer, row: -unique_id_r}}, 2) as best
            from {pairs.physical_name} group by unique_id_l
        )""")


def _create_comparisons(shortcuts: bool) -> list[dict[str, Any]]:
    with WEIGHTS.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["version"] == "dft_2026"]
    return [
        {
            "output_column_name": part,
            "comparison_levels": _create_levels(part, list(levels), shortcuts),
        }
        for part, levels in groupby(rows, key=lambda row: row["part"])
        if part != "threshold"
    ]


def _create_levels(part: str, rows: list[dict[str, str]], shortcuts: bool) -> list[dict[str, Any]]:
    coordinate = "x" if shortcuts else "latitude"
    unknown = {
        "postcode": "postcode_l is null or postcode_r is null",
        "distance": f"postcode_r is not null or {coordinate}_l is null or {coordinate}_r is null",
    } | {name: f"({agrees}) is null" for name, agrees in AGREEMENTS.items()}
    levels: list[dict[str, Any]] = []
    if part in unknown:
        levels.append({"sql_condition": unknown[part], "is_null_level": True})
    scored = [row for row in rows if row["level"] != "not_compared"]
    for row, following in zip(scored, [*scored[1:], None], strict=True):
        # Neighbouring levels of one weight need only the wider test.
        if following and following["weight"] == row["weight"]:
            continue
        levels.append(
            {
                "sql_condition": _format_condition(part, row, shortcuts) if following else "ELSE",
                "m_probability": U_PROBABILITY * 2 ** float(row["weight"]),
                "u_probability": U_PROBABILITY,
            }
        )
    return levels


def _format_condition(part: str, row: dict[str, str], shortcuts: bool) -> str:
    if part in AGREEMENTS:
        return AGREEMENTS[part]
    edge = int(row["up_to"])
    if part == "distance" and shortcuts:
        haversine = " + ".join(f"({a}_l - {a}_r) * ({a}_l - {a}_r)" for a in "xyz")
        return f"{haversine} <= {sin(edge * KM_PER_MILE / 2 / EARTH_RADIUS_KM) ** 2:.17e}"
    if part == "distance":
        level = DistanceInKMLevel("latitude", "longitude", edge * KM_PER_MILE)
        return str(level.get_comparison_level("duckdb").sql_condition)
    if part != "postcode":
        column = "day" if part == "date" else "age"
        return f"abs({column}_l - {column}_r) <= {edge}"
    if edge == 0:
        return "postcode_l = postcode_r"
    near = f"levenshtein(postcode_l, postcode_r) <= {edge}"
    masks = f"bit_count(xor(postcode_mask_l, postcode_mask_r)) <= {2 * edge}"
    return f"{masks} and {near}" if shortcuts else near
