"""Both published methods as a competent analyst would script them: pandas, Splink and glum.

    python -m benchmarks.script_peer INPUT_DIRECTORY OUTPUT_DIRECTORY

It assumes the simulator's file layouts and, unlike the project, does not validate its input.
"""

import csv
import sys
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pyarrow
from glum import GeneralizedLinearRegressor
from pyarrow.csv import ConvertOptions, ParseOptions, read_csv

from benchmarks.splink_peer import best_pairs

SEEDS = Path(__file__).parents[1] / "seeds"
VEHICLE_KEY = ["collision_index", "vehicle_reference"]
CASUALTY_KEY = [*VEHICLE_KEY, "casualty_reference"]
TEXT_COLUMNS = {"collision_index", "date", "time", "epikey", "admimeth", "sex", "casualty_postcode"}
CATEGORIES = [
    "vehicle_type",
    "sex_of_driver",
    "towing_and_articulation",
    "day_of_week",
    "police_force",
    "junction",
    "month",
    "year",
    "urban_or_rural_area",
    "is_age_missing",
]


def read_files(directory: Path, pattern: str, columns: str, separator: str = ",") -> pd.DataFrame:
    tables = []
    for path in sorted(directory.glob(pattern)):
        with path.open(encoding="utf-8-sig") as file:
            header = next(csv.reader(file, delimiter=separator))
        names = {name: name.lower().replace("accident", "collision") for name in header}
        selected_columns = [name for name in header if names[name] in columns.split()]
        options = ConvertOptions(
            include_columns=selected_columns,
            column_types={
                name: pyarrow.string() for name in selected_columns if names[name] in TEXT_COLUMNS
            },
            strings_can_be_null=True,
        )
        table = read_csv(
            path, parse_options=ParseOptions(delimiter=separator), convert_options=options
        )
        tables.append(table.rename_columns([names[name] for name in selected_columns]))
    return pyarrow.concat_tables(tables, promote_options="permissive").to_pandas(
        date_as_object=False
    )


def read_collisions(input_directory: Path) -> pd.DataFrame:
    collisions = read_files(
        input_directory,
        "stats19/*collision*",
        "collision_index date time day_of_week police_force number_of_vehicles latitude longitude "
        "road_type junction_detail junction_detail_historic urban_or_rural_area "
        "collision_injury_based",
    )
    date = pd.to_datetime(collisions.pop("date"), format="%d/%m/%Y")
    old = collisions.junction_detail_historic.fillna(collisions.junction_detail)
    code = old.where(old >= 0, collisions.junction_detail)
    junction = (code > 0).astype(int).where(code.between(0, 98), -1)
    is_new = collisions.junction_detail_historic == -1
    return collisions.assign(
        collision_date=date,
        year=date.dt.year,
        month=date.dt.month,
        hour=collisions.pop("time").str[:2].astype(float),
        junction=junction.mask(is_new & collisions.road_type.isin([1, 7]), 1),
        urban_or_rural_area=collisions.urban_or_rural_area.replace(3, -1),
    )


def read_vehicles(input_directory: Path, collisions: pd.DataFrame) -> pd.DataFrame:
    vehicles = read_files(
        input_directory,
        "stats19/*vehicle*",
        "collision_index vehicle_reference vehicle_type towing_and_articulation sex_of_driver "
        "age_of_driver journey_purpose_of_driver journey_purpose_of_driver_historic "
        "vehicle_manoeuvre_historic vehicle_location_restricted_lane_historic",
    ).merge(collisions.drop(columns=["latitude", "longitude"]), on="collision_index")
    old, new = vehicles.journey_purpose_of_driver_historic, vehicles.journey_purpose_of_driver
    has_old_fields = (vehicles.filter(regex="(manoeuvre|lane)_historic") > -1).any(axis=1)
    is_2011 = (old > 0) | ((new < 0) & has_old_fields) | (old.isna() & ~new.isin([7, 8, 9]))
    code = old.where(old > 0, new)
    force_year = [vehicles.police_force, vehicles.year]
    other = (is_2011 & (code == 5)).groupby(force_year).transform("sum")
    stated = (is_2011 & code.between(1, 5)).groupby(force_year).transform("sum")
    is_active = is_2011 & (other >= 100) & (other * 10 >= stated) & (vehicles.year <= 2023)
    is_known = code.isin([1, 2, 3, 4, 7, 8, 9]) | (is_active & (code == 5))
    injury_based = vehicles.collision_injury_based
    is_crash = injury_based.isna() | ((injury_based == 1) & (vehicles.police_force != 1))
    return vehicles.assign(
        code=code,
        is_2011=is_2011,
        is_active=is_active,
        is_known=is_known,
        is_training=is_known & (~is_2011 | (is_active & is_crash)),
        age=vehicles.age_of_driver.where(vehicles.age_of_driver >= 0),
        is_age_missing=vehicles.age_of_driver < 0,
        sex_of_driver=vehicles.sex_of_driver.replace(3, -1),
        towing_and_articulation=vehicles.towing_and_articulation.replace(9, -1),
    )


def predict_probabilities(vehicles: pd.DataFrame) -> np.ndarray:
    is_training = vehicles.is_training
    design: dict[str, object] = {}
    for name in ("age", "hour"):
        median, *knots = vehicles[name][is_training].quantile([0.5, 0.05, 0.275, 0.5, 0.725, 0.95])
        x = design[name] = vehicles[name].fillna(median)
        cubes = [np.maximum(x - knot, 0) ** 3 / (knots[4] - knots[0]) ** 2 for knot in knots]
        for i in range(3):
            share = (knots[4] - knots[i]) / (knots[4] - knots[3])
            design[f"{name}{i}"] = cubes[i] - cubes[3] * share + cubes[4] * (share - 1)
    for name in CATEGORIES:
        counts = vehicles[name][is_training].value_counts()
        levels = counts.index[counts >= (100 if name == "police_force" else 30)]
        codes = np.maximum(levels.get_indexer(pd.Index(vehicles[name])), 0)
        design[name] = pd.Series(pd.Categorical.from_codes(codes, levels), vehicles.index)
    matrix = pd.DataFrame(design)
    model = GeneralizedLinearRegressor(
        family="binomial", alpha=0, drop_first=True, gradient_tol=1e-7
    )
    return model.fit(matrix[is_training], vehicles.code[is_training] == 1).predict(matrix)


def compute_work_probabilities(vehicles: pd.DataFrame) -> pd.Series:
    types = pd.read_csv(SEEDS / "method/work_vehicle_types.csv", index_col=0, na_values="none")
    rules = types.loc[vehicles.vehicle_type].set_axis(vehicles.index)
    is_other_or_unknown = vehicles.is_active & ~vehicles.code.between(1, 4)
    factors = (vehicles.code == 5)[is_other_or_unknown].groupby(rules.adjustment_group).mean()
    factor = rules.adjustment_group.map(factors).where(vehicles.is_2011 & ~vehicles.is_active)
    is_work = rules.is_always_work | (rules.is_work_when_commuting & (vehicles.code == 2))
    modelled = (1 - factor.fillna(0)) * predict_probabilities(vehicles)
    return modelled.mask(vehicles.is_known, 0).mask(is_work | (vehicles.code == 1), 1)


def normalise_postcodes(postcodes: pd.Series) -> pd.Series:
    packed = postcodes.str.upper().str.replace(" ", "")
    is_valid = packed.str.fullmatch(r"[A-Z]{1,2}\d[A-Z\d]?\d[A-Z]{2}")
    return packed.where(is_valid & ~packed.str.startswith("ZZ99"))


def read_cohort(input_directory: Path, codes: pd.DataFrame) -> pd.DataFrame:
    episodes = read_files(
        input_directory,
        "hes/*",
        "epikey token_person_id admidate admimeth epiorder startage admiage sex homeadd cause",
        "|",
    )
    is_first = episodes.admimeth.str.startswith("2") & (episodes.epiorder == 1)
    admissions = episodes[is_first & (episodes.admidate.dt.year > 1900)]
    admissions = admissions.assign(
        code=admissions.cause.str[:4], order=admissions.epikey.astype("uint64")
    ).merge(codes, on="code")
    admissions = admissions.sort_values(["admidate", "order"])
    gap = admissions.groupby("token_person_id", sort=False).admidate.diff()
    admissions = admissions[~(gap.dt.days <= 14)]
    age = admissions.startage.fillna(admissions.admiage)
    lookup = read_files(input_directory, "postcodes/nspl*", "pcds lat long").query("lat < 90")
    lookup = lookup.assign(postcode=lookup.pop("pcds").str.replace(" ", ""))
    return admissions.assign(
        admission_row=np.arange(len(admissions)),
        admission_date=admissions.admidate.astype("date32[pyarrow]"),
        age=age.mask(age > 7000, 0).mask(age == 999).astype("Int32"),
        sex=admissions.sex.map({"1": 1, "2": 2}).astype("Int32"),
        postcode=normalise_postcodes(admissions.homeadd),
        class_code=admissions.casualty_class.map({"driver": 1, "passenger": 2, "pedestrian": 3}),
    ).merge(lookup.rename(columns={"lat": "latitude", "long": "longitude"}), "left", "postcode")


def link_admissions(input_directory: Path, casualties: pd.DataFrame) -> pd.DataFrame:
    users = pd.read_csv(SEEDS / "codes/stats19_road_users.csv")
    codes = pd.read_csv(
        SEEDS / "codes/icd10_transport_codes.csv", dtype={"has_other_vehicle": "boolean"}
    )
    numbers = {name: i for i, name in enumerate(users.road_user.dropna().unique())}
    admissions = read_cohort(
        input_directory, codes.assign(road_user_code=codes.road_user.map(numbers))
    )
    homes = read_files(
        input_directory, "stats19/*homes*", " ".join([*CASUALTY_KEY, "casualty_postcode"])
    )
    casualties = casualties.merge(homes, "left", CASUALTY_KEY).sort_values(CASUALTY_KEY)
    casualties = casualties.assign(
        casualty_row=np.arange(len(casualties)),
        collision_date=casualties.collision_date.astype("date32[pyarrow]"),
        age=casualties.age_of_casualty.where(casualties.age_of_casualty >= 0).astype("Int32"),
        sex=casualties.sex_of_casualty.where(casualties.sex_of_casualty.isin([1, 2])).astype(
            "Int32"
        ),
        postcode=normalise_postcodes(casualties.casualty_postcode),
        class_code=casualties.casualty_class,
        road_user_code=casualties.casualty_type.map(
            users.set_index("casualty_type").road_user.map(numbers)
        ),
        is_serious=casualties.casualty_severity < 3,
        has_other_vehicle=(casualties.casualty_class == 3) | (casualties.number_of_vehicles > 1),
    )
    connection = duckdb.connect()
    for name, table in (("admissions", admissions), ("casualties", casualties)):
        connection.register("source", pyarrow.Table.from_pandas(table))
        connection.execute(f"create table {name} as select * from source")
    best_pairs(connection, "admissions", "casualties")
    best = connection.sql("select * from splink_best_pairs").df()
    best = best.merge(casualties[["casualty_row", *CASUALTY_KEY, "postcode"]], on="casualty_row")
    accepted = best[best.score > np.where(best.pop("postcode").notna(), 700, 600)]
    return admissions[["epikey", "admission_row"]].merge(accepted, "left", "admission_row")


def main(input_directory: Path, output_directory: Path) -> None:
    collisions = read_collisions(input_directory)
    vehicles = read_vehicles(input_directory, collisions)
    vehicles = vehicles[VEHICLE_KEY].assign(work_probability=compute_work_probabilities(vehicles))
    by_collision = 1 - (1 - vehicles.work_probability).groupby(vehicles.collision_index).prod()
    work_collisions = by_collision.reset_index(name="collision_work_probability")
    casualties = read_files(
        input_directory,
        "stats19/*casualty-2*",
        "collision_index vehicle_reference casualty_reference casualty_class sex_of_casualty "
        "age_of_casualty casualty_severity casualty_type",
    )
    context_columns = [
        "collision_index",
        "collision_date",
        "latitude",
        "longitude",
        "number_of_vehicles",
    ]
    results = {
        "work_vehicles": vehicles,
        "work_collisions": work_collisions,
        "work_casualties": casualties[CASUALTY_KEY].merge(vehicles).merge(work_collisions),
        "admission_links": link_admissions(
            input_directory, casualties.merge(collisions[context_columns])
        ),
    }
    output_directory.mkdir(parents=True, exist_ok=True)
    for name, table in results.items():
        table.to_parquet(output_directory / f"{name}.parquet")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
