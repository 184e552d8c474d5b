"""Independent answers against which the table macros are checked, on any database."""

import re

import pandas as pd
from harness import ROOT

QUESTIONS = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/any-question.md").read_text(), re.DOTALL)
CASUALTIES = """staging.stg_casualties as c
    inner join staging.stg_collisions using (collision_index)
    semi join work_collisions using (collision_index)"""
# The questions of docs/any-question.md, from STATS19's codes and the vehicles' probabilities.
EXPECTED_ANSWERS = [
    f"""select 'All years', sum((
            select coalesce(1 - product(1 - work_probability), 0) from work_vehicles
            inner join staging.stg_vehicles as v using (collision_index, vehicle_reference)
            where vehicle_type = 19 and v.collision_index = c.collision_index))
        from {CASUALTIES} inner join seeds.police_forces using (police_force)
        where casualty_type = 0 and casualty_severity = 1 and country = 'Wales'""",
    """select collision_year, sum(work_probability)
        from staging.stg_casualties
        inner join work_vehicles using (collision_index, vehicle_reference)
        where casualty_type in (2, 3, 4, 5, 23, 97) and casualty_class = 1
            and age_of_casualty between 17 and 24 group by 1""",
    """select collision_hour, sum(work_probability)
        from staging.stg_collisions inner join work_collisions using (collision_index)
        where first_road_class in (1, 2) group by 1""",
    """select coalesce(['Male', 'Female'][nullif(sex_of_driver, -1)], 'Not known'),
            sum(work_probability)
        from staging.stg_vehicles
        inner join work_vehicles using (collision_index, vehicle_reference)
        inner join staging.stg_collisions using (collision_index)
        where vehicle_type = 9 and collision_severity = 1 group by 1""",
    """select casualty_imd_decile, sum(work_probability * if(c.casualty_severity < 2, 1,
            coalesce(casualty_adjusted_severity_serious::double, (c.casualty_severity = 2)::int)))
        from staging.stg_casualties as c inner join work_collisions using (collision_index)
        where age_of_casualty < 16 and collision_year = 2024 group by 1""",
]

# A macro call, its relation, and the matching rows of `work_estimates` with their category.
TOTAL = "area_type = 'total' and collision_year = 2024"
CUTS = [
    (
        "estimate_work_vehicles('records')",
        "*, driver_age_band as category from vehicle_details where collision_year = 2024",
        f"category from work_estimates where measure = 'vehicles' and breakdown = 'age' and {TOTAL}"
        " and severity = 'all'",
    ),
    (
        "estimate_work_collisions('records')",
        "*, collision_year as category from collision_details where collision_severity != 'slight'",
        "collision_year as category from work_estimates where measure = 'collisions'"
        " and area_type = 'total' and severity = 'ksi' and collision_year is not null",
    ),
    (
        "estimate_work_casualties('records', adjusted_ksi := true)",
        "*, local_authority as category from casualty_details where collision_year = 2024",
        "area as category from work_estimates where measure = 'casualties_by_collision'"
        " and area_type = 'local_authority' and collision_year = 2024 and breakdown = 'all'"
        " and severity = 'ksi_adjusted'",
    ),
    (
        "estimate_work_casualties('records', by_vehicle := true)",
        "*, road_user as category from casualty_details where collision_year = 2024",
        f"category from work_estimates where measure = 'casualties_by_vehicle' and {TOTAL}"
        " and breakdown = 'road_user' and severity = 'all'",
    ),
    (
        "estimate_work_casualties('records', vehicles := 'cars')",
        "*, collision_year as category from casualty_details",
        "collision_year as category from work_estimates where breakdown = 'working_vehicle_type'"
        " and category = 'Car' and area_type = 'total' and severity = 'all'"
        " and collision_year is not null",
    ),
]


def compare_with_work_estimates(connection):
    """Return, for each of CUTS, the number of rows and the largest differences."""
    query = """
        with records as (select {1}), cars as (from vehicle_details where vehicle_group = 'Car')
        select
            count(*) as rows,
            max(abs(coalesce(ours.estimate, 0) - stored.estimate)) as estimate,
            max(abs(ours.standard_error - stored.standard_error) / (stored.standard_error + 1e-3))
                as relative_standard_error
        from (select estimate, standard_error, {2}) as stored
        left join {0} as ours
            on ours.category::varchar = replace(stored.category::varchar, ' (part)', '')
    """
    return pd.concat(connection.sql(query.format(*cut)).df() for cut in CUTS)
