"""`admission_extra_columns` carries coded columns, and refuses identifiers."""

import pandas as pd
import pytest
from input_loader import get_columns, load_file
from linkage_inputs import make_admission

from road_casualties.errors import UserError
from road_casualties.inputs.extra_columns import parse_extra_names


def load_extra_column(tmp_path, values, name="note"):
    rows = [make_admission(1000 + index, NOTE=value) for index, value in enumerate(values)]
    pd.DataFrame(rows).to_csv(tmp_path / "hes.csv", index=False)
    records, _ = load_file(tmp_path / "hes.csv", extra_names=[name])
    return [dict(r["extra_columns"])[name] for r in sorted(records, key=lambda r: r["epikey"])]


@pytest.mark.parametrize(
    "name",
    [
        *("TOKEN_PERSON_ID", "pseudo_hesid", "EPIKEY", "PROVSPNOPS", "SUSSPELLID"),
        *("NEWNHSNO", "NHS Number", "CHI", "PatientID", "LOPATID"),
        *("HOMEADD", "Home Post-Code", "POSTDIST", "DOB", "MYDOB"),
        *("date_of_birth", "Surname", "LSOA01", "MSOA11", "OACODE6"),
        *("CURRWARD", "GPPRAC", "home_lat", "Pt_Ref"),
    ],
)
def test_an_identifier_is_refused_by_name(name):
    with pytest.raises(UserError, match=f"holds {name}, which could identify"):
        parse_extra_names(f"ETHNOS, {name}", get_columns({"Pt_Ref": "token_person_id"}))


def test_coded_columns_are_accepted_once_each():
    setting = "ETHNOS, SUSHRG,ethnos , MAINSPEF, RURURB_IND, OPERTN_4_01, ISS, DISDEST, BIRWEIT_1,"
    assert parse_extra_names(setting, get_columns()) == [
        *("ethnos", "sushrg", "mainspef", "rururb_ind", "opertn_4_01", "iss", "disdest"),
        "birweit_1",
    ]


@pytest.mark.parametrize(
    ("values", "content"),
    [
        (["ls1 4ap", "unknown", "unknown"], "postcodes"),
        (["1 High St, Leeds LS14AP"], "postcodes"),
        (["943 476 5919", "9434765919"], "NHS or CHI numbers"),
        (["E01011229"], "codes of small areas"),
        (["14/02/1961", "14FEB1961"], "dates"),
        (range(100), "a different value for most records"),
        ([f"K{index // 3 * 2 + index % 2:07}" for index in range(120)], "a different value"),
    ],
)
def test_an_identifier_is_refused_by_content(tmp_path, values, content):
    with pytest.raises(UserError, match=f"hes.csv, column note: holds {content}") as error:
        load_extra_column(tmp_path, values)
    assert f" {values[0]}" not in str(error.value)


def test_values_stay_text(tmp_path):
    values = [" HT12C ", "09", "None", "it's", ""]
    assert load_extra_column(tmp_path, values) == ["HT12C", "09", "None", "it's", None]
    costs = [f"{1000 + index}.25" for index in range(100)]
    assert load_extra_column(tmp_path, costs) == costs


def test_a_name_that_no_file_has_is_refused(tmp_path):
    with pytest.raises(UserError, match="holds ethnos, but no file"):
        load_extra_column(tmp_path, ["A"], "ethnos")
