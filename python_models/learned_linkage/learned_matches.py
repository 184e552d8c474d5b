from road_casualties.learned.linking import link_records


def model(dbt, session):
    return link_records(
        connection=session,
        seed=dbt.ref("learned_levels"),
        fitted=dbt.ref("learned_fit"),
        days=dbt.ref("learned_days"),
        admissions=dbt.ref("learned_admissions"),
        casualties=dbt.ref("learned_casualties"),
        candidates=dbt.ref("learned_pairs"),
    )
