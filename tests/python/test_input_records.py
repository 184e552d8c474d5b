"""Every form of every kind of file gives the records of the clean file, under the same checks."""

import gzip

import pandas as pd
import pytest
import xlsxwriter
from harness import DEMO
from input_loader import connect, load_file
from linkage_inputs import make_admission
from resave import FORMS, load_table, save_from_sas_with_footer, save_table, save_with_r_labels

from road_casualties.errors import UserError
from road_casualties.inputs import scan
from road_casualties.inputs.exclusions import exclude_other_episodes

SAMPLES = [
    "stats19/simulated-collision-2024.csv",
    "stats19/simulated-vehicle-2024.csv",
    "stats19/simulated-casualty-2024.csv",
    "hes/simulated-hes-apc-2324.txt",
    "postcodes/lsoa-centres.csv",
    "reference_links/simulated-reference-links.csv",
]
HES = "EPIKEY,TOKEN_PERSON_ID,ADMIDATE,ADMIMETH,EPIORDER,STARTAGE,SEX,CAUSE,DISMETH\n"
HOMES = "collision_index,vehicle_reference,casualty_reference,casualty_postcode\n"


def load_text(tmp_path, content, exclusions=None):
    path = tmp_path / "file.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_file(path, exclusions)


def get_values(records, name):
    return [record[name] for record in records]


@pytest.mark.parametrize("name", SAMPLES)
def test_each_form_gives_the_clean_records(tmp_path, name):
    table = load_table(DEMO / name).iloc[::4]
    save_table(table, tmp_path / "clean.csv")
    expected, _ = load_file(tmp_path / "clean.csv")
    assert len(expected) == len(table)
    for save in FORMS:
        # R's labels for authorities stay labels, which test_input_forms.py covers.
        if save is not save_with_r_labels or "collision" not in name:
            save(table, tmp_path / "resaved.csv")
            records, other_rows = load_file(tmp_path / "resaved.csv")
            assert records == expected, save.__name__
            has_footer = save is save_from_sas_with_footer
            assert other_rows == ({"footer": 3, "repeated_header": 1} if has_footer else {})


def test_a_clean_file_takes_the_typed_scan_and_nothing_else(monkeypatch):
    attempts = []
    insert = scan.RawTable._insert
    monkeypatch.setattr(
        scan.RawTable, "_insert", lambda *args: attempts.append(args[4]) or insert(*args)
    )
    load_file(DEMO / SAMPLES[1])
    [types] = attempts
    assert len(types) == 17


@pytest.mark.parametrize("first_age", ["34", " 34 "], ids=["typed", "text"])
def test_typed_and_text_columns_meet_the_same_checks(tmp_path, first_age):
    ages = [first_age, *["34"] * 60, "34.5", "121", "999", "-1", "7001", "34.0"]
    lines = [f"{1000 + i},P1,2024-01-13,21,1,{age},1,V435,1\n" for i, age in enumerate(ages)]
    records = load_text(tmp_path, HES + "".join(lines))[0]
    last = sorted(records, key=lambda record: record["epikey"])[-6:]
    assert get_values(last, "startage") == [None, None, None, None, 0, 34]
    assert get_values(last, "unreadable_columns") == [["startage"]] * 2 + [[]] * 4


def test_a_label_after_the_sample_is_still_read(tmp_path):
    table = load_table(DEMO / SAMPLES[1])
    table.loc[len(table) - 1, "vehicle_type"] = "Personal powered transporter"
    records, _ = load_text(tmp_path, table.to_csv(index=False))
    expected = [*map(int, table.vehicle_type.iloc[:-1].replace("-1", "999")), 33]
    assert sorted(each or 999 for each in get_values(records, "vehicle_type")) == sorted(expected)


def test_hes_codes_are_recoded_or_flagged(tmp_path):
    cells = [("66", "M", "V435", 1), ("69.0", "f", "V435", 4), ("2b", "X", "V435", 9)]
    cells += [("47", "7", "CAR", 0)]
    lines = [
        f"{i},P1,2024-01-13,{method},1,30,{sex},{cause},{discharge}\n"
        for i, (method, sex, cause, discharge) in enumerate(cells)
    ]
    records = sorted(load_text(tmp_path, HES + "".join(lines))[0], key=lambda each: each["epikey"])
    assert get_values(records, "admimeth") == ["2A", "2D", "2B", "47"]
    assert get_values(records, "sex") == [1, 2, None, None]
    assert get_values(records, "unknown_code_columns") == [[], [], [], ["admimeth", "dismeth"]]
    assert get_values(records, "unreadable_columns") == [[], [], [], ["cause", "sex"]]


def test_episodes_outside_transport_spells_are_counted_and_not_stored(tmp_path):
    cells = [("21", 1, "V435"), ("66", 2, ""), ("11", 2, ""), ("21", 1, ""), ("21", 1, "W190")]
    lines = [f"{i},P1,2024-01-13,{m},{o},30,1,{c},1\n" for i, (m, o, c) in enumerate(cells)]
    diagnoses = connect().sql("select '9' as epikey, 'S720' as diag_code")
    records, counts = load_text(tmp_path, HES + "".join(lines), exclude_other_episodes(diagnoses))
    assert sorted(get_values(records, "epikey")) == ["0", "1"]
    assert counts == {"no_cause": 2, "other_cause": 1}


def test_unsure_in_a_review_sheet_is_no_label(tmp_path):
    header = "admission_id,collision_index,vehicle_reference,casualty_reference,is_match\n"
    labels = ["Yes", "n", "unsure", "Not sure", "", "perhaps"]
    records, _ = load_text(
        tmp_path, header + "".join(f"{i},2024A,1,1,{x}\n" for i, x in enumerate(labels))
    )
    assert get_values(records, "is_match") == [True, False, None, None, None, None]
    assert get_values(records, "unreadable_columns") == [[]] * 5 + [["is_match"]]


def test_an_encoding_that_shows_only_late_in_the_file_is_detected(tmp_path):
    lines = "".join(f"2024{i:09},1,1,AB1 2CD\n" for i in range(20_000))
    records, _ = load_text(tmp_path, f"{HOMES}{lines}2025A,1,1,ZE1\xa00AA\n".encode("cp1252"))
    assert (len(records), records[0]["casualty_postcode"]) == (20_001, "AB12CD")
    assert records[-1]["casualty_postcode"] == "ZE10AA"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("2024B,1", "line 3 has 2 field"),
        ("2024B,1,1,SECRET,5\n", "line 3 has 5 field"),
        ('2024B,1,1,"SECRET\n2024C,1,1,x\n', "line 3 has a stray or unclosed quote"),
        ("SECRET rows follow\n2024C,1,1,x\n", "line 3 is a note or total between records"),
    ],
)
def test_a_malformed_line_is_named_by_its_number_alone(tmp_path, lines, message):
    with pytest.raises(UserError, match=f"file.csv cannot be read: {message}") as error:
        load_text(tmp_path, f"{HOMES}2024A,1,1,AB1 2CD\n{lines}")
    assert "SECRET" not in str(error.value)


def test_a_gzip_file_that_is_truncated_after_the_sample_is_refused(tmp_path):
    lines = "".join(f"2024{i:09},1,1,AB1 2CD\n" for i in range(60_000))
    with pytest.raises(UserError, match="is truncated"):
        load_text(tmp_path, gzip.compress((HOMES + lines).encode())[:-100])


def test_a_record_without_its_key_is_flagged_and_not_dropped(tmp_path):
    records, other_rows = load_text(tmp_path, f"{HOMES}2024A,1,1,AB1 2CD\n,1,2,AB1 2CD\n")
    assert sorted(get_values(records, "unreadable_columns")) == [[], ["collision_index"]]
    assert other_rows == {}


@pytest.mark.parametrize("file_name", ["file.xlsx", "file.csv"])
@pytest.mark.parametrize("error", ["#N/A", "#VALUE!", "#DIV/0!"])
def test_a_spreadsheet_error_is_unreadable_in_every_type_of_column(tmp_path, file_name, error):
    names = ["TOKEN_PERSON_ID", "ADMIDATE", "ADMIMETH", "STARTAGE", "HOMEADD", "CAUSE", "DIAG_01"]
    names += ["PROCODE3"]
    row = make_admission(1000) | dict.fromkeys(names, error)
    if file_name.endswith(".csv"):
        save_table(pd.DataFrame([row]), tmp_path / file_name)
    else:
        with xlsxwriter.Workbook(tmp_path / file_name) as workbook:
            sheet = workbook.add_worksheet()
            sheet.write_row(0, 0, row)
            for index, value in enumerate(row.values()):
                if value == error:
                    sheet.write_formula(1, index, "=NA()", value=error)
                else:
                    sheet.write(1, index, value)
    exclusions = exclude_other_episodes(connect().sql("select '' as epikey, '' as diag_code"))
    [record], _ = load_file(tmp_path / file_name, exclusions)
    expected = sorted(name.lower().replace("diag_01", "diagnoses") for name in names)
    assert record["unreadable_columns"] == expected
    assert {record[name] for name in expected} == {None}
