"""The shipped map from ICD-10 to AIS, its derivation, and a licence holder's map."""

import duckdb
import pandas as pd
import pytest
from harness import ROOT, SHARED, needs_shared

from road_casualties.errors import UserError
from road_casualties.linkage.clinical_map import read_map, select_map
from road_casualties.linkage.icdpic import derive_map

SEED = ROOT / "seeds" / "method" / "icd10_injury_severities.csv"


@pytest.fixture(scope="module")
def severities():
    return pd.read_csv(SEED).set_index("code")


def resolve_codes(severities, codes):
    listed = codes.where(codes.isin(severities.index), codes.str[:3])
    return severities.reindex(listed).set_axis(codes.index)


@needs_shared
def test_the_map_scores_95_percent_of_national_injury_mentions(severities):
    counts = pd.read_csv(SHARED / "hes" / "hes_injury_code_episode_counts.csv")
    injuries = counts.query("'S00' <= code < 'T15'")
    is_scored = resolve_codes(severities, injuries.code).ais.notna()
    mentions = injuries.episodes_any_position
    assert mentions[is_scored].sum() / mentions.sum() >= 0.95


@needs_shared
def test_the_map_agrees_with_one_derived_from_the_r_package(severities):
    expected = pd.read_csv(SHARED / "hes" / "icd10_ais_candidates.csv").dropna(subset="gem_ais")
    expected = expected[expected.code.str.startswith("S")]
    agrees = resolve_codes(severities, expected.code).ais == expected.gem_ais
    has_children = expected.gem_basis == "code"
    assert has_children.sum() > 400 and agrees[has_children].all()
    assert expected.episodes_2324[agrees].sum() / expected.episodes_2324.sum() > 0.999


def test_superficial_injuries_are_minor_and_known_serious_injuries_are_3_or_more(severities):
    superficial = severities[severities.index.str.match(r"S\d0|T00|T(09|11|13|14)0")]
    assert len(superficial) > 60 and set(superficial.ais_high) == {1}
    subdural_haemorrhage, neck_of_femur = "S065", "S720"
    assert severities.ais_low[[subdural_haemorrhage, neck_of_femur]].tolist() == [4, 3]
    # Unspecified and multiple injuries could be of any severity.
    assert not {"T07", "T14", "T149", "T02"} & set(severities.index)


def test_an_open_fracture_of_a_long_bone_is_3_or_more_where_a_closed_one_is_not(severities):
    humerus, radius, tibia = "S423", "S523", "S822"
    for code in humerus, radius, tibia:
        assert severities.ais[[code, code + "1"]].tolist() == [2, 3]


def test_a_code_takes_the_lower_median_and_the_range_of_its_children():
    children = pd.DataFrame(
        [
            *[("S2241XA", 2), ("S2241XA", 4), ("S2242XA", 3), ("S2231XA", 1), ("S2232XA", 1)],
            *[("S2231XB", 3), ("S0000XA", 1), ("S4100XA", 2), ("S7100XA", 2)],
        ],
        columns=["icd10", "ais"],
    )
    derived = derive_map(children).set_index("code").drop(columns="version")
    assert derived.loc["S224"].tolist() == [2, 2, 4]
    assert derived.loc["S22"].tolist() == [1, 1, 4]
    assert derived.loc["S2231"].tolist() == [3, 3, 3]
    assert derived.loc["S2241"].tolist() == [3, 3, 4]
    assert derived.ais[["T00", "T111"]].tolist() == [1, 2]


def test_a_supplied_map_replaces_the_seed(tmp_path):
    path = tmp_path / "map.csv"
    path.write_text(
        "\ufeffTitle, Code ,AIS,AIS high\r\n"
        "Hip,s72.0,3,\r\n\r\nRibs,S224,2.0,4\r\nRibs,S22.4,2,4\r\nMany,T07.X,9,\r\n",
        encoding="utf-8",
    )
    settings = duckdb.sql(
        "select 'icdpic_gem_2' as clinical_map_version, ? as clinical_map_file", params=[str(path)]
    )
    assert select_map(duckdb.read_csv(str(SEED)), settings).to_pydict() == {
        "code": ["S224", "S720", "T07"],
        "ais": [2, 3, None],
        "ais_low": [2, 3, None],
        "ais_high": [4, 3, None],
        "version": ["supplied"] * 3,
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "must name the columns code and ais"),
        (b"code;ais\nS720;3\n", "comma-separated"),
        (b"code,ais,ais\nS720,3,2\n", "once each"),
        ("code,ais\nS720,3\n".encode("utf-16"), "not a UTF-8 CSV file"),
        (b"code,ais\nS720,9\n", "no row with an ais"),
        (b"code,ais\nS720,3,1\n", "line 2 .* 3 fields"),
        (b"code,ais\nS72.001A,3\n", "line 2 .* three or four characters"),
        (b"code,ais\nS720,853111.3\n", "line 2 .* ais must be 1 to 6"),
        (b"code,ais,ais_low\nS720,3,4\n", "line 2 .* between ais_low and ais_high"),
        (b"code,ais\nS720,3\nS72.0,2\n", "line 3 .* different values"),
    ],
)
def test_a_faulty_map_is_refused_with_the_cause(tmp_path, content, message):
    path = tmp_path / "map.csv"
    path.write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_map(path)
