"""Puts the dbt project and the demo data inside the wheel."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ProjectFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        # An editable install reads the checkout, which a copy would hide.
        if version == "editable":
            return
        root = Path(self.root)
        project = runpy.run_path(str(root / "src/road_casualties/project.py"))
        for name in project["list_project_files"](root):
            build_data["force_include"][str(root / name)] = f"road_casualties/dbt_project/{name}"
