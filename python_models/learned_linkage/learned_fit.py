from road_casualties.learned.fit import Sources, fit_weights


def model(dbt, session):
    settings = dbt.ref("linkage_settings").select("learned_weights_file, learned_save_weights_to")
    [(load_from, save_to)] = settings.fetchall()
    simulated = dbt.ref("input_sources").filter("is_linkage_simulated").fetchall()
    sources = Sources(
        levels=dbt.ref("learned_levels"),
        admissions=dbt.ref("learned_admissions"),
        casualties=dbt.ref("learned_casualties"),
        sample_pairs=dbt.ref("learned_sample_pairs"),
        labels=dbt.ref("learned_labels"),
    )
    return fit_weights(sources, load_from, save_to, is_simulated=bool(simulated))
