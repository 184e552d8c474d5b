from road_casualties.linkage.propensity import fit_terms


def model(dbt, session):
    return fit_terms(dbt.ref("linkage_propensity_cells").df())
