"""Derive a researcher's partial extract from a simulated input directory, with its truth."""

import gzip
import hashlib
import json
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

import pandas as pd

from .clusters import CLUSTERS
from .csv_files import write_csv
from .output_directory import MANIFEST_NAME, check_paths_disjoint, replace_directory
from .road_users import CASUALTY_KEY
from .run import PathInput, Summary
from .stats19 import get_districts

AREA_COLUMNS = {"residence": "residence_police_force", "provider": "hospital_police_force"}
HEADER_PATTERN = re.compile(rb"(accident|collision).?index", re.IGNORECASE)
TOKEN_PATTERN = re.compile(rb"\w{9,}")


@dataclass(frozen=True)
class ExtractSettings:
    police_forces: list[int] | None
    hospital_area: list[int] | None
    hospital_area_basis: str
    first_episodes_only: bool
    person_ids_per_file: bool
    clusters: list[str]

    def __post_init__(self) -> None:
        get_districts(self.police_forces)
        get_districts(self.hospital_area)
        if self.hospital_area_basis not in AREA_COLUMNS:
            raise ValueError(
                "hospital_area_basis must be residence or provider, "
                f"not {self.hospital_area_basis!r}."
            )
        if not set(self.clusters) <= set(CLUSTERS):
            raise ValueError(f"clusters must be a subset of {CLUSTERS}, not {self.clusters}.")


def derive_extract(
    source: PathInput,
    output_directory: PathInput,
    *,
    police_forces: Iterable[int] | None = None,
    hospital_area: Iterable[int] | None = None,
    hospital_area_basis: Literal["residence", "provider"] = "residence",
    first_episodes_only: bool = False,
    person_ids_per_file: bool = False,
    clusters: Iterable[str] = CLUSTERS,
) -> Summary:
    """Write a subset of `source`, which was simulated with a `scenario`. Nothing is drawn."""
    settings = ExtractSettings(
        None if police_forces is None else sorted(map(int, police_forces)),
        None if hospital_area is None else sorted(map(int, hospital_area)),
        hospital_area_basis,
        first_episodes_only,
        person_ids_per_file,
        sorted(clusters),
    )
    source, output_directory = Path(source), Path(output_directory)
    check_paths_disjoint(output_directory, [source])
    if not (source / "truth" / "spells.csv").is_file():
        raise ValueError(
            f"{source} has no truth/spells.csv: simulate admissions with scenario=Scenario()."
        )
    source_settings = json.loads((source / MANIFEST_NAME).read_text("utf-8"))["settings"]
    if source_settings.get("unfiltered_hes"):
        raise ValueError(f"{source} was simulated with unfiltered_hes=True, which is unsupported.")
    spells, casualties = _select_records(source, settings)

    manifest_settings = {"source": source_settings, "extract": asdict(settings)}
    with replace_directory(output_directory, manifest_settings) as directory:
        shutil.copytree(source / "postcodes", directory / "postcodes")
        collision_keys = set(casualties["collision_index"])
        if police_forces is None:
            shutil.copytree(source / "stats19", directory / "stats19")
        else:
            _filter_stats19(source / "stats19", directory / "stats19", collision_keys)
        episode_count = _filter_hes(source / "hes", directory / "hes", spells, settings)
        write_csv(spells, directory / "truth" / "spells.csv")
        write_csv(casualties, directory / "truth" / "casualties.csv")
        admission_count, link_count = _filter_truth(source, directory, spells, collision_keys)
    return Summary(output_directory, len(casualties), admission_count, link_count, episode_count)


def _read_text_table(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def _select_records(source: Path, settings: ExtractSettings) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the rows of truth/spells.csv and truth/casualties.csv that the extract includes."""
    spells = _read_text_table(source / "truth" / "spells.csv")
    casualties = _read_text_table(source / "truth" / "casualties.csv")
    spells = spells[spells["cluster"].isin(["", *settings.clusters])]
    if settings.hospital_area is not None:
        forces = spells[AREA_COLUMNS[settings.hospital_area_basis]]
        spells = spells[forces.isin(map(str, settings.hospital_area))]
    if settings.police_forces is not None:
        casualties = casualties[casualties["police_force"].isin(map(str, settings.police_forces))]
    if spells.empty:
        raise ValueError(f"{source} has no spell in hospital_area={settings.hospital_area}.")
    if casualties.empty:
        raise ValueError(f"{source} has no casualty in police_forces={settings.police_forces}.")
    return spells, casualties


def _filter_stats19(source: Path, destination: Path, collision_keys: set[str]) -> None:
    """Copy each file's header and the lines that contain a key, so that any layout is preserved."""
    keys = {key.encode() for key in collision_keys}
    for path in sorted(path for path in source.rglob("*") if path.is_file()):
        if path.suffix.lower() == ".parquet":
            raise ValueError(f"police_forces filters text files only, and {path} is Parquet.")
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            content = b"".join(_select_lines(iter(file), keys))
        output_path = destination / path.relative_to(source)
        output_path.parent.mkdir(parents=True, exist_ok=True)
        output_path.write_bytes(
            gzip.compress(content, mtime=0) if path.suffix.lower() == ".gz" else content
        )


def _select_lines(lines: Iterator[bytes], keys: set[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield line
        if HEADER_PATTERN.search(line):
            break
    yield from (line for line in lines if not keys.isdisjoint(TOKEN_PATTERN.findall(line)))


def _filter_hes(
    source: Path, destination: Path, spells: pd.DataFrame, settings: ExtractSettings
) -> int:
    """Copy the selected episodes, and return their count."""
    selected_spells = set(spells["spell_id"])
    destination.mkdir()
    episode_count = 0
    for path in sorted(source.iterdir()):
        with (
            path.open(encoding="utf-8") as file,
            (destination / path.name).open("w", encoding="utf-8", newline="\n") as output,
        ):
            header = next(file)
            output.write(header)
            spell, order, person = map(
                header.rstrip().split("|").index, ["PROVSPNOPS", "EPIORDER", "TOKEN_PERSON_ID"]
            )
            for line in file:
                fields = line.rstrip("\n").split("|")
                if fields[spell] not in selected_spells:
                    continue
                if settings.first_episodes_only and fields[order] != "1":
                    continue
                if settings.person_ids_per_file:
                    fields[person] = _pseudonymise_id(fields[person], salt=path.name)
                output.write("|".join(fields) + "\n")
                episode_count += 1
    return episode_count


def _pseudonymise_id(person_id: str, salt: str) -> str:
    """Return a 32-character token. Its SIM prefix marks the record as simulated."""
    return "SIM" + hashlib.sha256(f"{salt}|{person_id}".encode()).hexdigest()[:29].upper()


def _filter_truth(
    source: Path, destination: Path, spells: pd.DataFrame, collision_keys: set[str]
) -> tuple[int, int]:
    """Restrict the truth and reference links. Return the counts of admissions and true links."""
    admission_ids = spells["admission_id"]
    admissions = _read_text_table(source / "truth" / "admissions.csv")
    admissions = admissions[admissions["admission_id"].isin(admission_ids)]
    write_csv(admissions, destination / "truth" / "admissions.csv")

    links = _read_text_table(source / "truth" / "links.csv")
    links = links[
        links["admission_id"].isin(admission_ids) & links["collision_index"].isin(collision_keys)
    ]
    write_csv(links, destination / "truth" / "links.csv")

    for path in source.glob("truth/journeys.csv"):
        journeys = _read_text_table(path)
        journeys = journeys[journeys["collision_index"].isin(collision_keys)]
        write_csv(journeys, destination / "truth" / path.name)
    for path in source.glob("reference_links/*.csv"):
        reference = _read_text_table(path)
        reference = reference[reference["admission_id"].isin(admission_ids)]
        # A reference linkage of this extract finds no link to a casualty outside it.
        reference.loc[~reference["collision_index"].isin(collision_keys), CASUALTY_KEY] = ""
        write_csv(reference, destination / "reference_links" / path.name)
    return int((admissions["kind"] == "first").sum()), len(links)
