"""Files as users really have them give the same records as the clean ones."""

import hashlib
import shutil
from itertools import cycle, islice

import pandas as pd
import pytest
from harness import DEMO, SHARED, needs_shared, run_build
from resave import AUTHORITIES, FORMS, load_table, save_table

STAGING = "+path:models/validation/records +input_files +input_problems"
PART_COUNT = 4
STAGED = ["vehicles", "casualties", "hes_episodes", "postcodes", "lsoa_centres", "reference_links"]


def get_staged_rows(built, name):
    columns = "columns(lambda name: name <> 'file_id')"
    return built.query(f"select {columns} from staging.stg_{name} order by all")


def hash_files(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {
        path.relative_to(directory).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in files
    }


def rename_hes_columns(number, table, directory):
    """Each part of an extract under another of the names that NHS England has used."""
    person = ["PERSON_ID_DEID", "PSEUDO_HESID", "ENCRYPTED_HESID", "HESID", "STUDY_ID"][number % 5]
    table = table.rename(columns={"TOKEN_PERSON_ID": person})
    diagnoses = table.filter(regex="^DIAG_")
    without = table.drop(columns=[*diagnoses, "CAUSE"])
    if number % 4 == 1:
        return without.assign(DIAG_4_CONCAT=diagnoses.agg(",".join, axis=1).str.rstrip(","))
    if number % 4 == 2:
        return without.join(diagnoses.rename(columns=lambda name: f"DIAG_4_{name[-2:]}"))
    if number % 4 == 3:
        long = diagnoses.set_axis(range(1, 21), axis=1).set_index(table.EPIKEY).stack()
        long = long[long != ""].rename_axis(["EPIKEY", "DIAG_SEQ"]).reset_index(name="DIAG_CODE")
        save_table(long, directory / f"diagnoses {table.EPIKEY.iloc[0]}.csv")
        return without.assign(CAUSE_4="")
    return table


@pytest.fixture(scope="module")
def resaved(tmp_path_factory):
    """The demo with each file cut into parts that overlap, and each part saved another way."""
    data = tmp_path_factory.mktemp("resaved") / "O'Neil's [new] {{ data }}'); drop table x; --"
    sources = sorted(path for path in DEMO.glob("*/*") if path.parent.name != "truth")
    forms = enumerate(cycle(FORMS))
    for source in sources:
        directory, table = data / source.parent.name, load_table(source)
        directory.mkdir(parents=True, exist_ok=True)
        for index, (number, form) in enumerate(islice(forms, PART_COUNT)):
            part = table.iloc[index::PART_COUNT]
            if index == 2:
                part = pd.concat([part, table.iloc[:72:PART_COUNT]])
            if directory.name == "hes":
                part = rename_hes_columns(number, part, directory)
            form(part, directory / f"{source.stem} {form.__name__}.csv")
    before = hash_files(data)
    names = {"input_column_names": {"Study ID": "token_person_id"}}
    return run_build(data, data.parent / "it's here", STAGING, vars=names), data, before


@pytest.mark.parametrize("name", STAGED)
def test_resaved_files_give_the_same_records(demo, resaved, name):
    pd.testing.assert_frame_equal(get_staged_rows(resaved[0], name), get_staged_rows(demo, name))


def test_resaved_collisions_are_the_same_apart_from_labelled_authorities(demo, resaved):
    query = "from staging.stg_collisions order by collision_index"
    actual, expected = resaved[0].query(query), demo.query(query)
    names = dict(AUTHORITIES.iloc[:, :2].to_numpy())
    for table in (actual, expected):
        for column in table.filter(like="local_authority"):
            table[column] = table[column].replace(names).str.upper()
    pd.testing.assert_frame_equal(actual, expected)


def test_footers_are_reported_and_block_nothing(resaved):
    footers = resaved[0].query("from input_problems where problem like 'are a footer%'")
    assert set(footers.records) == {3}
    assert len(footers) == len(list(resaved[1].glob("*/*with_footer.csv"))) > 0


def test_every_file_is_listed_with_its_hash_and_left_unchanged(resaved):
    built, data, before = resaved
    files = built.query(r"""
        select regexp_replace(file_name, '\.csv/.*', '.csv'), sha256 from input_files
        where kind is not null
    """)
    assert dict(files.to_numpy()) == before
    assert hash_files(data) == before


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    """Publishers' own awkward rows, in a directory with West Yorkshire's files."""
    data = tmp_path_factory.mktemp("real") / "data"
    source = SHARED / "stats19/west-yorkshire-2024/stats19"
    collisions, casualties = (
        load_table(source / "accidents.csv"),
        load_table(source / "casualties.csv"),
    )
    vehicles = load_table(source / "vehicles.csv")
    edge_vehicles = load_table(SHARED / "stats19/layouts/vehicle_edge_rows_2024_2025.csv")
    edge_casualties = load_table(SHARED / "stats19/layouts/casualty_edge_rows_2025.csv")
    edges = pd.concat([edge_vehicles, edge_casualties])[["collision_index", "vehicle_reference"]]
    counts = {"number_of_vehicles": "1", "number_of_casualties": "0"}
    added = edges[["collision_index"]].merge(
        collisions.iloc[:1, 1:].assign(**counts).drop(columns="number_of_casualties"), how="cross"
    )
    plain = edges.iloc[len(edge_vehicles) :].merge(
        vehicles.iloc[:1].drop(columns=edges.columns), how="cross"
    )
    old = {"collision_index": "197901A11AD14", "collision_year": "1979"}
    vehicles.loc[0, "vehicle_type"], vehicles.loc[1, "age_of_driver"] = "77", "abc"
    tables = {
        "grid only": collisions.drop(columns=["latitude", "longitude"]),
        "vehicles": pd.concat([vehicles, vehicles.iloc[2:3].assign(**old)]),
        "provisional": casualties.assign(status="Unvalidated"),
        "added collisions": added,
        "edge vehicles": pd.concat([edge_vehicles, plain]),
        "edge casualties": edge_casualties,
    }
    for name, table in tables.items():
        save_table(table, data / "stats19" / f"{name}.csv")
    (data / "hes").mkdir()
    shutil.copyfile(SHARED / "hes/artificial_hes_apc_0102_truncated.csv", data / "hes/sample.csv")
    (data / "postcodes").mkdir()
    for name in ("onspd_2023_layout_AB.csv", "nspl_2020_layout_UK_EX.csv"):
        shutil.copyfile(SHARED / "postcodes/layouts" / name, data / "postcodes" / name)
    no_position = "pcds,doterm,lat,long\nIM1 1AA,,99.999999,0.000000\n"
    (data / "postcodes/islands.csv").write_text(no_position)
    shutil.copyfile(SHARED / "postcodes/lsoa_latlong.csv", data / "postcodes/centres.csv")
    return run_build(data, data.parent, STAGING), collisions


@needs_shared
def test_each_edge_row_has_the_specification_that_its_columns_imply(real):
    rows = real[0].query("select * from staging.stg_vehicles").set_index("collision_index")
    expected = {
        "2024010507996": (2011, 6),
        "2024461423515": (2024, 1),
        "2024320261975": (2011, -1),
        "2024411502053": (2024, 7),
        "2025440384549": (2011, -1),
        "2025010553943": (2011, 5),
        "2025010561270": (2024, -1),
    }
    found = rows.loc[list(expected), ["specification", "journey_purpose_code"]].fillna(-1)
    assert list(found.itertuples(index=False)) == list(expected.values())


@needs_shared
def test_grid_positions_land_within_ten_metres_of_dfts_own(real):
    built, collisions = real
    ours = built.query("select collision_index, latitude, longitude from staging.stg_collisions")
    both = collisions.merge(ours, on="collision_index", suffixes=("_dft", ""))
    assert len(both) == 4060
    assert (both.latitude - both.latitude_dft.astype(float)).abs().max() < 10 / 111_000
    assert (both.longitude - both.longitude_dft.astype(float)).abs().max() < 10 / 66_000


@needs_shared
def test_a_few_bad_values_are_reported_and_their_rows_kept(real):
    built, _ = real
    problems = built.query("select column_name, records from input_problems order by all")
    assert problems.to_numpy().tolist() == [["age_of_driver", 1], ["vehicle_type", 1]]
    assert "stats19/vehicles.csv, column vehicle_type: 1 row(s)" in built.output
    assert len(built.query("from staging.stg_vehicles where vehicle_type = 77")) == 1


@needs_shared
def test_early_years_are_counted_but_not_staged(real):
    built, _ = real
    files = built.query("from input_files").set_index("file_name")
    assert files.records["stats19/vehicles.csv"] == 7355 + 1
    assert built.query("from staging.stg_vehicles where collision_index like '1979%'").empty


@needs_shared
def test_nhs_englands_artificial_sample_reads_and_counts_as_simulated(real):
    built, _ = real
    sample = load_table(SHARED / "hes/artificial_hes_apc_0102_truncated.csv")
    ours = built.query("from staging.stg_hes_episodes where external_cause like 'V%'")
    assert set(sample.EPIKEY[sample.CAUSE_4.str.startswith("V")]) <= set(ours.episode_id)
    assert built.query("from input_files where kind = 'hes_episodes'").records.item() == 2075
    assert built.query("from staging.input_sources").is_linkage_simulated.item()


@needs_shared
def test_terminated_postcodes_keep_their_position_and_unplaced_ones_have_none(real):
    postcodes = real[0].query("from staging.stg_postcodes").set_index("postcode")
    assert postcodes.latitude["AB10AA"] == 57.101474
    assert postcodes.loc["IM11AA", ["latitude", "longitude"]].isna().all()


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    """R's 2025 labels, and 2024 under DfT's provisional header with its side files."""
    source = SHARED.parent / "cases"
    data = tmp_path_factory.mktemp("cases") / "data"
    (data / "stats19").mkdir(parents=True)
    for case in ("r-label-transporter", "dft-side-files", "provisional-legacy-severity"):
        for path in (source / case / "stats19").iterdir():
            shutil.copyfile(path, data / "stats19" / path.name)
    casualties = load_table(data / "stats19/casualty-2024.csv")
    adjusted = casualties.filter(like="adjusted").columns
    save_table(casualties.drop(columns=adjusted), data / "stats19/casualty-2024.csv")
    return run_build(data, data.parent, "+stg_collisions +stg_vehicles +stg_casualties"), casualties


@needs_shared
def test_rs_label_for_a_powered_transporter_is_type_33(cases):
    types = cases[0].query("from staging.stg_vehicles where collision_index like '2025%'")
    assert ((types.vehicle_type == 33).sum(), types.vehicle_type.isna().sum()) == (28, 0)


@needs_shared
def test_rs_merged_columns_settle_the_specification_only_by_a_new_code(cases):
    vehicles = cases[0].query("""
        select journey_purpose_code, list(distinct coalesce(specification, 0))
        from staging.stg_vehicles where collision_index like '2025%' group by all
    """)
    specifications = {code: list(each) for code, each in vehicles.to_numpy()}
    assert specifications == {1: [0], 2: [0], 6: [0], 7: [0], 8: [2024], 9: [2024]}
    junctions = cases[0].query("from staging.stg_collisions where collision_year = 2025")
    assert junctions.junction_detail_historic.isna().all()


@needs_shared
def test_the_provisional_header_for_severity_is_read(cases):
    expected = load_table(SHARED.parent / "cases/dft-side-files/stats19/collision-2024.csv.gz")
    actual = cases[0].query("from staging.stg_collisions where collision_year = 2024")
    assert dict(zip(actual.collision_index, actual.collision_severity, strict=True)) == dict(
        zip(expected.collision_index, expected.collision_severity.astype(int), strict=True)
    )


@needs_shared
def test_the_lookup_supplies_adjusted_severity_and_the_revisions_are_not_read(cases):
    built, casualties = cases
    actual = built.query("from staging.stg_casualties where collision_index like '2024%'")
    expected = casualties.casualty_adjusted_severity_serious.astype(float)
    assert sorted(actual.casualty_adjusted_severity_serious) == pytest.approx(sorted(expected))
    assert "1 file(s) not read (DfT's list of revisions" in built.output
