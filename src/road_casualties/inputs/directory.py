"""The input directory and the files in it."""

import os
from collections.abc import Iterable
from pathlib import Path

from road_casualties.errors import UserError

# The subdirectories that each manifest model lists.
SOURCE_DIRECTORIES = {
    "stats19_files": ("stats19",),
    "linkage_files": ("hes", "health_records", "postcodes", "reference_links"),
    "area_files": ("areas",),
}
ADMISSION_DIRECTORIES = ("hes", "health_records")
MAXIMUM_FILE_COUNT = 2000


def get_input_directory() -> Path:
    default = os.environ.get("ROAD_CASUALTIES_DEFAULT_DATA", "data/demo")
    return Path(os.environ.get("ROAD_CASUALTIES_DATA", default))


def list_files(root: Path) -> list[Path]:
    """Return every file under `root`, in order, except those in hidden directories."""
    paths: list[Path] = []
    for directory, subdirectories, names in os.walk(root, followlinks=True, onerror=_raise_error):
        subdirectories[:] = [name for name in subdirectories if not name.startswith(".")]
        paths.extend(Path(directory, name) for name in names)
        check_file_count(root, len(paths))
    return sorted(paths)


def list_source_files(root: Path, subdirectories: Iterable[str]) -> list[Path]:
    """Return the files in the named subdirectories, whose names may be in any letter case."""
    found = [child for child in root.glob("*/") if child.name.lower() in subdirectories]
    return [path for directory in sorted(found) for path in list_files(directory)]


def has_hes_files(root: Path) -> bool:
    """Return whether `root` has admissions to link, in `hes/` or `health_records/`."""
    children = (child for child in root.glob("*/") if child.name.lower() in ADMISSION_DIRECTORIES)
    return any(any(child.glob("[!.]*")) for child in children)


def check_file_count(container: Path | str, file_count: int) -> None:
    if file_count > MAXIMUM_FILE_COUNT:
        raise UserError(
            f"{container} holds more than the limit of {MAXIMUM_FILE_COUNT:,} files. "
            "Keep only inputs in it, or concatenate small files."
        )


def _raise_error(error: OSError) -> None:
    raise UserError(f"{error.filename} cannot be opened: {error.strerror}.")
