"""Writes a small input directory from casualties and admissions that differ from a default."""

import pandas as pd

HOME = {"pcds": "AB1 2CD", "lat": 52.0, "long": -1.0, "pfa": "E23000001"}


def make_casualty(number, **changes):
    """A seriously injured car driver, alone in a collision of their own at HOME."""
    return {
        "collision_index": f"2017SIM{number:06}",
        "date": "15/06/2017",
        "time": "12:00",
        "police_force": 1,
        "number_of_vehicles": 1,
        "latitude": HOME["lat"],
        "longitude": HOME["long"],
        "vehicle_reference": 1,
        "journey_purpose_of_driver": 1,
        "casualty_reference": 1,
        "casualty_class": 1,
        "sex_of_casualty": 1,
        "age_of_casualty": 30,
        "casualty_severity": 2,
        "casualty_type": 9,
        "casualty_postcode": HOME["pcds"],
    } | changes


def make_admission(number, **changes):
    """The admission that agrees with the default casualty on everything."""
    return {
        "EPIKEY": str(number),
        "TOKEN_PERSON_ID": f"SIM{number}",
        "ADMIDATE": "2017-06-15",
        "ADMIMETH": "21",
        "EPIORDER": 1,
        "STARTAGE": 30,
        "SEX": 1,
        "HOMEADD": HOME["pcds"],
        "CAUSE": "V475",
        "DIAG_01": "S720",
        "SPELDUR": 3,
        "DISMETH": 1,
    } | changes


def write_inputs(directory, casualties, admissions, postcodes=(HOME,), references=()):
    casualties = pd.DataFrame(casualties)
    collision_columns = ["date", "time", "police_force", "number_of_vehicles"]
    collision_columns += ["latitude", "longitude"]
    collisions = casualties[["collision_index", *collision_columns]].assign(
        collision_severity=2, road_type=6, junction_detail=0, urban_or_rural_area=1
    )
    vehicles = casualties[["collision_index", "vehicle_reference"]].assign(
        journey_purpose_of_driver=casualties.pop("journey_purpose_of_driver"),
        vehicle_type=9,
        towing_and_articulation=0,
        sex_of_driver=1,
        age_of_driver=30,
    )
    tables = {
        "stats19/collisions.csv": collisions.drop_duplicates("collision_index"),
        "stats19/vehicles.csv": vehicles.drop_duplicates(),
        "stats19/casualties.csv": casualties.drop(columns=collision_columns),
        "hes/episodes.csv": pd.DataFrame(admissions),
        "postcodes/nspl.csv": pd.DataFrame(postcodes),
        "reference_links/links.csv": pd.DataFrame(references),
    }
    for name, table in tables.items():
        if not table.empty:
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            table.to_csv(directory / name, index=False)
    return directory
