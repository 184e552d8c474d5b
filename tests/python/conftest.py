import os
import pickle

import pytest
from filelock import FileLock
from harness import DEMO, SHARED, run_build
from hypothesis import settings

from road_casualties.export.directory import write_export

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def build_once(name, data, tmp_path_factory):
    """One build for the whole run, shared between parallel workers."""
    root = tmp_path_factory.getbasetemp()
    directory = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / f"built-{name}"
    done = directory.with_suffix(".pickle")
    with FileLock(directory.with_suffix(".lock")):
        if not done.exists():
            done.write_bytes(pickle.dumps(run_build(data, directory)))
    return pickle.loads(done.read_bytes())


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    return build_once("demo", DEMO, tmp_path_factory)


@pytest.fixture(scope="session")
def gb_2017(tmp_path_factory):
    if not SHARED.is_dir():
        pytest.skip("the real 2017 files, which are not part of the project, are absent")
    return build_once("gb-2017", SHARED / "stats19" / "gb-2017", tmp_path_factory)


@pytest.fixture(scope="module")
def export(demo, tmp_path_factory):
    directory = tmp_path_factory.mktemp("export")
    write_export(demo.database, directory)
    return directory
