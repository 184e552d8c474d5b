"""Splink trained by EM on the prepared records, as its documentation advises."""

from typing import Any

import duckdb
from splink import DuckDBAPI, Linker, SettingsCreator

from benchmarks.splink_peer import AGREEMENTS, BLOCKING, COLUMNS

MILES = (0.5, 1, 2, 5, 10, 20, 50)
# Splink borrows this project's sphere points and postcode masks, which only makes it faster.
HAVERSINE = " + ".join(f"({axis}_l - {axis}_r) * ({axis}_l - {axis}_r)" for axis in "xyz")
NEAR_POSTCODE = (
    "bit_count(xor(postcode_mask_l, postcode_mask_r)) <= 4 "
    "and levenshtein(postcode_l, postcode_r) <= "
)
# Each table, its key, and the columns that only casualties have. Splink needs them on both sides.
SIDES = (
    (
        "admissions",
        "admission_row",
        "null::boolean as is_serious, false as is_unlocated, home_key as imputed_home_key",
    ),
    ("casualties", "casualty_row", "is_serious, home_x is null as is_unlocated, imputed_home_key"),
)


def _format_distance_limit(miles: float) -> str:
    return f" <= pow(sin({miles} * 1.609344 / 2 / 6371), 2)"


def _create_comparison(name: str, unknown: str, *conditions: str) -> dict[str, Any]:
    levels: list[dict[str, Any]] = [{"sql_condition": unknown, "is_null_level": True}]
    levels += [{"sql_condition": condition} for condition in (*conditions, "ELSE")]
    return {"output_column_name": name, "comparison_levels": levels}


COMPARISONS = [
    _create_comparison(
        "date",
        "day_l is null",
        "day_l = day_r",
        "day_l - day_r = 1",
        "day_l - day_r between 2 and 3",
        "day_l - day_r between -1 and 14",
    ),
    _create_comparison(
        "age",
        "age_l is null or age_r is null",
        *(f"abs(age_l - age_r) <= {years}" for years in (0, 1, 2, 10)),
    ),
    _create_comparison("sex", "sex_l is null or sex_r is null", "sex_l = sex_r"),
    # One comparison, because distance and a shared home are far from independent.
    _create_comparison(
        "place",
        "home_key_l is null",
        "postcode_l = postcode_r",
        NEAR_POSTCODE + "1",
        "home_key_l = home_key_r",
        NEAR_POSTCODE + "2",
        *("home_key_r is null and " + HAVERSINE + _format_distance_limit(miles) for miles in MILES),
        "home_key_r is null",
        *(HAVERSINE + _format_distance_limit(miles) for miles in (2, 10, 50)),
    ),
    *(
        _create_comparison(name, f"({agrees}) is null", agrees)
        for name, agrees in AGREEMENTS.items()
    ),
]


def best_pairs(connection: duckdb.DuckDBPyConnection, all_rules: bool) -> None:
    """Create the temporary `splink_links`: each admission's best casualty, and its match_weight.

    The candidates are the published blocks, or with `all_rules` those of the learned method.
    """
    api = DuckDBAPI(connection)
    sides = []
    for name, row, extra in SIDES:
        prepared = ", ".join(f"prepared.{column}" for column in COLUMNS.split(", "))
        connection.execute(f"""
            create or replace temporary table splink_{name} as
            select {row} as unique_id, {prepared}, {extra}, learned.day_number as day,
                learned.home_key, learned.postcode_mask, learned.x, learned.y, learned.z
            from learned_linkage.learned_{name} as learned
            inner join linkage.linkage_{name} as prepared using ({row})""")
        sides.append(api.register(f"splink_{name}", dataset_display_name=name[0]))
    rules: list[Any] = BLOCKING + (_get_other_rules() if all_rules else [])
    settings = SettingsCreator(
        link_type="link_only",
        blocking_rules_to_generate_predictions=rules,
        comparisons=list(COMPARISONS),
        retain_matching_columns=False,
    )
    linker = Linker(sides, settings, log_level="ERROR")
    same_block = "l.day = r.day and l.age = r.age and l.sex = r.sex"
    linker.training.estimate_probability_two_random_records_match(
        [f"{same_block} and l.home_key = r.home_key"], recall=0.5
    )
    linker.training.estimate_u_using_random_sampling(max_pairs=1e7, seed=1)
    for rule in same_block, "l.home_key = r.home_key":
        linker.training.estimate_parameters_using_expectation_maximisation(
            rule, estimate_without_term_frequencies=True, max_pairs=3e6
        )
    pairs = linker.inference.predict(threshold_match_weight=-10)
    connection.execute(f"""
        create or replace temporary table splink_links as
        select unique_id_l as admission_row, max(match_weight) as match_weight,
            arg_max(unique_id_r, (match_weight, -unique_id_r)) as casualty_row
        from {pairs.physical_name} group by unique_id_l""")


def _get_other_rules() -> list[str]:
    """For the third, Splink must compare every two records of a day, so it is never timed."""
    near = " + ".join(f"(l.{axis} - r.{axis}) * (l.{axis} - r.{axis})" for axis in "xyz")
    return [
        "l.home_key = r.imputed_home_key and l.day - r.day between -1 and 14",
        *(
            f"l.day - {delay} = r.day and r.is_unlocated "
            f"and coalesce(abs(l.age - r.age) <= 10, true) and {near}{_format_distance_limit(2)}"
            for delay in range(4)
        ),
    ]
