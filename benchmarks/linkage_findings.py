"""`unrecorded_admissions` and `casualty_admission_rates` against the simulated truth.

python -m benchmarks.linkage_findings OUTPUT_DIRECTORY [DATASET ...]
    [--plant STATS19_DIRECTORY POSTCODES LSOA_CENTRES --seed SEED] [--extracts NAME ...]

The datasets and extracts are those of `benchmarks.linkage_extracts`.
"""

import pandas as pd
from duckdb import DuckDBPyConnection

from benchmarks.linkage_extracts import Study, run_study

DIMENSIONS = ["road_user", "counterpart", "age", "sex", "police_force_area"]
# The true pairs stay in the truth when an extract drops their casualty or their admission.
LABEL_RECORDS = """
    create or replace table labelled_admissions as
    select admissions.*, severities.is_mais3_plus, true_links.admission_id is null as is_unrecorded
    from linkage_quality.linkage_admission_groups as admissions
    inner join linkage_quality.clinical_severities as severities using (admission_row)
    left join true_links using (admission_id)
    where is_in_rates and is_in_police_area;

    create or replace table labelled_casualties as
    select casualties.*, true_links.admission_id is not null as is_admitted
    from linkage.linkage_casualties as casualties
    left join true_links using (collision_index, vehicle_reference, casualty_reference)
    where police_force in ({forces})
"""
UNRECORDED = """
    select '{measure}' as measure, category, truth, uncorrected, estimate, lower, upper
    from (
        select {category}::varchar as category, count(*) filter (is_unrecorded) as truth
        from labelled_admissions where {condition} group by all)
    inner join (
        select category, {prefix}admissions - {prefix}linked as uncorrected,
            {prefix}estimate as estimate, {prefix}lower as lower, {prefix}upper as upper
        from unrecorded_admissions where dimension = '{dimension}') using (category)
"""
RATES = """
    select category || '_admission_rate' as measure, category, truth,
        linked_casualties / casualties as uncorrected, rate as estimate, lower, upper
    from (
        select ['fatal', 'serious', 'slight'][casualty_severity] as category,
            avg(is_admitted::integer) as truth
        from labelled_casualties where casualty_severity > 1 group by all)
    inner join casualty_admission_rates using (category)
    union all
    select 'admission_rate_by_' || dimension, category, truth, linked_casualties / casualties,
        rate, lower, upper
    from (
        select 'road_user' as dimension, coalesce(road_user, 'unknown') as category,
            avg(is_admitted::integer) as truth
        from labelled_casualties group by all)
    inner join casualty_admission_rates using (dimension, category)
"""


def compare_findings(connection: DuckDBPyConnection, forces: str) -> pd.DataFrame:
    """Return each finding with its true value, for an extract that covers `forces`."""
    connection.execute(LABEL_RECORDS.format(forces=forces))
    total = {"dimension": "all", "category": "'all'", "condition": "true", "prefix": ""}
    variants = {
        "unrecorded": {},
        "unrecorded_mais3_plus": {"condition": "is_mais3_plus", "prefix": "mais3_plus_"},
        **{f"unrecorded_by_{name}": {"dimension": name, "category": name} for name in DIMENSIONS},
    }
    queries = [UNRECORDED.format(measure=name, **total | each) for name, each in variants.items()]
    return pd.concat(connection.sql(query).df() for query in [*queries, RATES]).dropna()


def evaluate_findings(study: Study) -> pd.DataFrame:
    return pd.concat(
        compare_findings(study.replay.connection, forces).assign(extract=extract, method=method)
        for extract, forces, method in study.run_extracts()
    )


if __name__ == "__main__":
    run_study(__doc__, ["unrecorded_admissions", "casualty_admission_rates"], evaluate_findings)
