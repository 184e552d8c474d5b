"""Finding the dbt project, and copying it out to edit.

The wheel's build hook runs this file too, so it imports only the standard library.
"""

import re
import shutil
from pathlib import Path

FILES = ["dbt_project.yml", "profiles.yml", "selectors.yml", ".gitignore"]
DIRECTORIES = ["models", "python_models", "macros", "seeds", "tests", "data/demo"]
PYTEST_DIRECTORIES = ("tests/python/", "tests/validation/")


def get_shipped_project() -> Path:
    """The copy inside the installed package, or the checkout of an editable install."""
    package = Path(__file__).resolve().parent
    packaged = package / "dbt_project"
    return packaged if packaged.is_dir() else package.parents[1]


def find_project() -> Path:
    """The user's own copy when they are working in one, and otherwise the shipped project."""
    for directory in (Path.cwd(), *Path.cwd().parents):
        settings = directory / "dbt_project.yml"
        if settings.is_file() and re.search(
            rb"""^name:\s*['"]?road_casualties\b""", settings.read_bytes(), re.MULTILINE
        ):
            return directory
    return get_shipped_project()


def list_project_files(root: Path) -> list[str]:
    """Everything that dbt needs to build the demo, relative to the project's directory."""
    paths = [root / name for name in FILES]
    paths += [path for directory in DIRECTORIES for path in (root / directory).rglob("*")]
    names = (path.relative_to(root).as_posix() for path in paths if path.is_file())
    return sorted(
        name
        for name in names
        if "__pycache__" not in name and not name.startswith(PYTEST_DIRECTORIES)
    )


def copy_project(destination: Path) -> None:
    """Copy the shipped project, or raise FileExistsError before overwriting anything."""
    source = get_shipped_project()
    names = list_project_files(source)
    for name in names:
        if (destination / name).exists():
            raise FileExistsError(
                f"{destination / name} already exists, so nothing was copied. Choose another path."
            )
    for name in names:
        (destination / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, destination / name)
