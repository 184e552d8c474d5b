"""The versions of the software that a result depends on."""

import platform
from importlib.metadata import version

import pyarrow

PACKAGES = [
    "dbt-road-casualties",
    "dbt-core",
    "dbt-duckdb",
    "duckdb",
    "numpy",
    "pandas",
    "scikit-learn",
    "scipy",
]


def get_package_versions() -> pyarrow.Table:
    versions = {"python": platform.python_version()} | {name: version(name) for name in PACKAGES}
    return pyarrow.table({"package": list(versions), "version": list(versions.values())})
