"""Replace an output directory, but only if its manifest lists every file in it."""

import json
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

MANIFEST_NAME = "simulation.json"
FORMAT_VERSION = 1


@contextmanager
def replace_directory(directory: Path, settings: dict[str, Any]) -> Iterator[Path]:
    """Yield a temporary directory, whose contents replace those of `directory` on success."""
    directory = directory.resolve()
    _check_replaceable(directory)
    directory.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(
        prefix=f".{directory.name}-", dir=directory.parent
    ) as temporary_directory:
        new_directory = Path(temporary_directory) / "draft"
        new_directory.mkdir()
        yield new_directory
        manifest = {
            "format_version": FORMAT_VERSION,
            "settings": settings,
            "files": _compute_checksums(new_directory),
        }
        (new_directory / MANIFEST_NAME).write_text(
            json.dumps(manifest, indent=2) + "\n", "utf-8", newline="\n"
        )
        _check_replaceable(directory)
        # Renaming `directory` would fail for a mount point, and break a shell that is inside it.
        directory.mkdir(exist_ok=True)
        for old_path in list(directory.iterdir()):
            shutil.move(old_path, temporary_directory + "/old-" + old_path.name)
        for new_path in list(new_directory.iterdir()):
            shutil.move(new_path, directory)


def _compute_checksums(directory: Path) -> dict[str, str]:
    files = [path for path in directory.rglob("*") if path.is_symlink() or not path.is_dir()]
    paths = {path.relative_to(directory).as_posix(): path for path in files}
    return {name: _compute_checksum(paths[name]) for name in sorted(paths) if name != MANIFEST_NAME}


def _compute_checksum(path: Path) -> str:
    if path.is_symlink():
        return "link"
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 22):
            checksum = zlib.crc32(block, checksum)
    return f"{checksum:08x}"


def _check_replaceable(directory: Path) -> None:
    if not directory.exists() or (directory.is_dir() and not any(directory.iterdir())):
        return
    try:
        manifest = json.loads((directory / MANIFEST_NAME).read_text("utf-8"))
        recorded_checksums = (
            dict(manifest["files"]) if manifest["format_version"] == FORMAT_VERSION else None
        )
    except OSError, ValueError, KeyError, TypeError:
        recorded_checksums = None
    if recorded_checksums is None:
        raise FileExistsError(
            f"{directory} is not empty and has no valid {MANIFEST_NAME}. "
            "Choose another output directory."
        )
    for name, checksum in _compute_checksums(directory).items():
        if recorded_checksums.get(name) != checksum:
            raise FileExistsError(
                f"{directory / name} was added or changed after the simulator wrote it. "
                "Move it, or choose another output directory."
            )


def check_paths_disjoint(output_directory: Path, inputs: list[Path]) -> None:
    for path in inputs:
        if not path.exists():
            raise FileNotFoundError(f"{path} does not exist.")
        input_path, output_path = path.resolve(), output_directory.resolve()
        if input_path.is_relative_to(output_path) or output_path.is_relative_to(input_path):
            raise ValueError(f"The output directory {output_directory} overlaps the input {path}.")
