"""Which files are recognised, and what the user is told about the others."""

import gzip
import io
import shutil
import zipfile

import pytest
from harness import SHARED, needs_shared
from input_loader import get_columns

from road_casualties.errors import UserError
from road_casualties.inputs import containers, directory
from road_casualties.inputs.columns import match_header
from road_casualties.inputs.manifest import find_files

HEADERS = {
    "collisions": "collision_index,date,time,police_force,collision_severity,number_of_vehicles,"
    "latitude,longitude,road_type,junction_detail,urban_or_rural_area",
    "vehicles": "collision_index,vehicle_reference,journey_purpose_of_driver,vehicle_type,"
    "towing_and_articulation,sex_of_driver,age_of_driver",
    "casualties": "collision_index,vehicle_reference,casualty_reference,casualty_class,"
    "sex_of_casualty,age_of_casualty,casualty_severity,casualty_type",
}
HES = "EPIKEY|TOKEN_PERSON_ID|ADMIDATE|ADMIMETH|EPIORDER|STARTAGE|SEX|CAUSE"
EPISODES = HES + "\n" + "1001|SECRET1|2024-01-13|21|1|34|1|V435\n" * 3
NOT_DATA, NOT_A_TABLE = "not a data file", "not a table that the project reads"


@pytest.fixture
def root(tmp_path):
    for kind, header in HEADERS.items():
        write_file(tmp_path, f"stats19/{kind}.csv", header + "\n")
    return tmp_path


def write_file(root, name, content):
    path = root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def create_zip(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def get_decisions(root, user_names=None):
    """Return the kind, or the reason not to read it, of each file but the fixture's."""
    columns = get_columns(user_names)
    files = [
        file for name in directory.SOURCE_DIRECTORIES for file in find_files(root, name, columns)
    ]
    return {
        file.entry.name: file.kind or file.reason_not_read
        for file in files
        if file.entry.name != f"stats19/{file.kind}.csv"
    }


@needs_shared
def test_every_published_header_is_recognised():
    kinds = {"collision": "collisions", "vehicle": "vehicles", "casualty": "casualties"}
    headers = [
        (kinds[path.stem.split("_")[-1]], path.read_text().strip().split(","))
        for path in (SHARED / "stats19/layouts").glob("*.txt")
    ]
    for line in (SHARED / "postcodes/layouts/headers.txt").read_text().splitlines()[1:]:
        headers.append(("postcodes", line.split("\t")[1].split(",")))
    headers.append(
        ("hes_episodes", (SHARED / "hes/dars_apc_column_list.txt").read_text().split("|"))
    )
    assert len(headers) == 18
    for kind, header in headers:
        match = match_header(header, get_columns())
        assert (match.kind, match.missing, match.repeated) == (kind, [], [])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("stats19/v.csv", "", "stats19/v.csv is empty"),
        ("stats19/v.csv.gz", gzip.compress(HEADERS["vehicles"].encode())[:40], "is truncated"),
        ("stats19/v.parquet", b"PAR1" + bytes(40), "is truncated"),
        ("stats19/v.zip", create_zip({"v.csv": HEADERS["vehicles"]})[:-30], "is truncated"),
        ("stats19/v.zip", create_zip({"v.zip": create_zip({"a": ""})}), "inside a zip file"),
        ("stats19/v.xlsx", create_zip({"xl/workbook.xml": "?"}), "damaged"),
        ("stats19/v.7z", b"7z\xbc\xaf\x27\x1c\0\4" * 9, "could be data"),
        ("stats19/v.csv.part", HEADERS["vehicles"], "unfinished download"),
        ("stats19/v.csv", HEADERS["vehicles"].replace("age_of", "x"), "column for: age_of_driver"),
        ("stats19/v.csv", HEADERS["vehicles"] + ",Vehicle Type", "two columns named vehicle_type"),
        ("hes/a.txt", EPISODES.removeprefix(HES), "hes/a.txt could be data"),
        ("hes/a.txt", EPISODES.replace("|", "~"), "could be data"),
        ("hes/a.txt", EPISODES.replace("|", "   "), "could be data"),
        ("hes/Licensed.txt", EPISODES.removeprefix(HES).replace("|", ""), "could be data"),
        ("hes/a.txt", "<!DOCTYPE html>\n<html><body>Sign in</body></html>", "is a web page"),
        ("hes/a.txt", EPISODES.replace("SEX", "GENDER"), "column for: sex"),
        ("hess/2019.txt", HES, "Move it to hes/"),
        ("stats19/2019.txt", HES, "Move it to hes/"),
        ("hes/2019.txt", HES + "|HOMEADD", "postcodes/ has no NSPL"),
        ("hes/2019.txt", "EPIKEY|DIAG_CODE|DIAG_SEQ", "no file of episodes"),
        ("postcodes/AB.csv", "\n", "postcodes/AB.csv is empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_could_be_data_stops_the_build_with_the_cause(root, name, content, message):
    write_file(root, name, content)
    with pytest.raises(UserError, match=message) as error:
        get_decisions(root)
    assert "SECRET" not in str(error.value)


@pytest.mark.parametrize("content", ["", "404 Not Found\n"])
def test_a_failed_copy_among_its_siblings_stops_the_build(root, content):
    write_file(root, "hes/apc_2223.txt", EPISODES)
    write_file(root, "hes/apc_2324.txt", content)
    with pytest.raises(UserError, match=r"apc_2324\.txt is named like a data file"):
        get_decisions(root)


@pytest.mark.parametrize("name", ["Licensed_2019.txt", "README_2019.csv", ".2019", "2019.log"])
def test_an_extract_is_read_whatever_its_name(root, name):
    write_file(root, f"hes/{name}", EPISODES)
    assert get_decisions(root) == {f"hes/{name}": "hes_episodes"}


def test_stray_files_are_listed_with_a_reason(root):
    columns = HES.replace("|", ", ")
    files = {
        "hes/extract.sql": (f"select\n{columns}\nfrom hes_apc\n", NOT_DATA),
        "hes/README.txt": (f"The columns are:\n{columns}\nAsk Data Services.\n", NOT_A_TABLE),
        "hes/Icon\r": ("", NOT_DATA),
        "hes/2019.txt:Zone.Identifier": ("[ZoneTransfer]\nZoneId=3\n", NOT_DATA),
        "hes/New Text Document.txt": ("", NOT_A_TABLE),
        "hes/~$2019.xlsx": (b"\0\1\2", NOT_DATA),
        "hes/agreement.docx": (create_zip({"word/document.xml": "<a/>"}), NOT_DATA),
        "stats19/Thumbs.db": (b"\xd0\xcf\x11\xe0" + bytes(40), NOT_DATA),
        "stats19/notes.txt": ("Downloaded on 2024-05-01, by hand.\n", NOT_A_TABLE),
        "stats19/guide.csv": ("table,field name,code/format,label,note\n", "DfT's data guide"),
        "old/2019.zip": (create_zip({"2019.txt": EPISODES}), NOT_DATA),
    }
    for name, (content, _) in files.items():
        write_file(root, name, content)
    assert get_decisions(root) == {name: reason for name, (_, reason) in files.items()}


@needs_shared
def test_dfts_guides_and_side_files_are_not_taken_for_data(root):
    for path in [
        *SHARED.glob("stats19/data_guide_*"),
        *SHARED.parent.glob("cases/dft-side-files/stats19/dft-*"),
    ]:
        shutil.copyfile(path, root / "stats19" / path.name)
    decisions = get_decisions(root)
    revisions = "stats19/dft-road-casualty-statistics-historical-revisions-data.csv"
    assert decisions[revisions].startswith("DfT's list of revisions")
    assert decisions["stats19/data_guide_2024.csv"] == "DfT's data guide"
    assert decisions["stats19/data_guide_2025.xlsx/2024_code_list"] == "DfT's data guide"
    assert list(decisions.values()).count("severity_adjustments") == 1


@pytest.mark.parametrize("is_extracted", [False, True])
def test_ons_zip_is_read_once_alone_or_beside_its_contents(root, is_extracted):
    members = {
        "Data/NSPL.csv": "pcds,lat,long\nAB1 0AA,57.1,-2.2\n",
        "Data/NSPL.txt": "AB1 0AA198001199606038538608011930\n" * 4,
        "Data/multi_csv/NSPL_AB.csv": "pcds,lat,long\nAB1 0AA,57.1,-2.2\n",
        "Documents/LSOA names.csv": "LSOA11CD,LSOA11NM",
        "User Guide/guide.odt": create_zip({"content.xml": ""}),
    }
    write_file(root, "HES/2019.txt", HES)
    write_file(root, "postcodes/NSPL.zip", create_zip(members))
    for name, content in members.items() if is_extracted else ():
        write_file(root, f"postcodes/{name}", content)
    read = [name for name, decision in get_decisions(root).items() if decision == "postcodes"]
    assert read == [f"postcodes/{'' if is_extracted else 'NSPL.zip/'}Data/NSPL.csv"]


@pytest.mark.parametrize(
    ("limit", "member"),
    [("MAXIMUM_ARCHIVE_BYTES", "v.csv"), ("MAXIMUM_WORKBOOK_BYTES", "xl/workbook.xml")],
)
def test_a_container_past_its_limit_is_refused_unopened(root, monkeypatch, limit, member):
    monkeypatch.setattr(containers, limit, 10**6)
    write_file(root, "stats19/large", create_zip({member: "0" * (10**6 + 1)}))
    with pytest.raises(UserError, match=r"expands to more than the limit of 0\.001 GB"):
        get_decisions(root)


def test_too_many_files_are_refused(root, monkeypatch):
    monkeypatch.setattr(directory, "MAXIMUM_FILE_COUNT", 2)
    with pytest.raises(UserError, match="limit of 2 files"):
        get_decisions(root)


def test_a_fault_in_hes_does_not_stop_the_stats19_manifest(root):
    write_file(root, "hes/2019.csv", "")
    assert len(find_files(root, "stats19_files", get_columns())) == 3


def test_a_stats19_file_in_another_source_stops_the_stats19_manifest(root):
    write_file(root, "hes/2019.csv", HEADERS["vehicles"])
    with pytest.raises(UserError, match="Move it to stats19/"):
        find_files(root, "stats19_files", get_columns())


def test_a_missing_table_is_named(root):
    (root / "stats19/vehicles.csv").unlink()
    with pytest.raises(UserError, match="no file of vehicles"):
        get_decisions(root)


@pytest.mark.parametrize(
    ("name", "message"), [("typo", "not a directory"), ("stats19", "no stats19")]
)
def test_a_mistyped_directory_is_named(root, name, message):
    with pytest.raises(UserError, match=f"{message}.*ROAD_CASUALTIES_DATA"):
        get_decisions(root / name)


def test_people_are_identified_by_the_column_that_every_extract_has(root):
    write_file(root, "hes/2020.txt", HES.replace("TOKEN_PERSON_ID", "PSEUDO_HESID"))
    write_file(root, "hes/2021.txt", HES + "|PSEUDO_HESID")
    headers = [file.header for file in find_files(root, "linkage_files", get_columns())]
    chosen = [header.names[header.match.positions["token_person_id"][0]] for header in headers]
    assert chosen == ["PSEUDO_HESID", "PSEUDO_HESID"]


def test_an_unmapped_postcode_column_is_not_ignored(root):
    write_file(root, "hes/2019.txt", HES)
    write_file(root, "stats19/casualties.csv", HEADERS["casualties"] + ",Cas_Home_Postcode")
    with pytest.raises(UserError, match="Cas_Home_Postcode: casualty_postcode"):
        get_decisions(root)
    mapped = get_decisions(root, {"Cas_Home_Postcode": "casualty_postcode"})
    assert mapped == {"hes/2019.txt": "hes_episodes"}


def test_mapping_to_an_unknown_column_is_refused():
    with pytest.raises(UserError, match="maps to casualty_post,"):
        get_columns({"pc": "casualty_post"})
