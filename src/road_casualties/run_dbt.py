"""Running dbt on the project, wherever that is installed."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.progress import Progress

from road_casualties.errors import UserError


def get_target_directory(project: Path, database: Path) -> Path:
    """Return where dbt keeps its logs and compiled SQL: beside the database, never in the package.

    dbt's parse cache holds the project's path, so each copy of the project has its own.
    """
    project_hash = hashlib.sha256(os.fsencode(project)).hexdigest()[:8]
    return database.absolute().parent / ".road-casualties" / f"{database.stem}-{project_hash}"


def run_dbt(
    command: Sequence[str], project: Path, database: Path, progress: Progress | None
) -> None:
    """Run one dbt command. With `progress`, show only its warnings, summary and errors."""
    target_directory = get_target_directory(project, database)
    target_directory.mkdir(parents=True, exist_ok=True)
    # Logs and compiled SQL name the user's files.
    (target_directory.parent / ".gitignore").write_text("*\n")
    os.environ.update(
        ROAD_CASUALTIES_DB=str(database.absolute()),
        DBT_PROJECT_DIR=str(project),
        DBT_PROFILES_DIR=str(project),
        DBT_TARGET_PATH=str(target_directory),
        DBT_LOG_PATH=str(target_directory),
        DBT_SEND_ANONYMOUS_USAGE_STATS="false",
    )
    if progress:
        os.environ.setdefault("DBT_LOG_LEVEL", "none")
        os.environ.setdefault("DBT_LOG_LEVEL_FILE", "debug")

    from dbt.cli.main import dbtRunner

    result = dbtRunner(callbacks=[_EventPrinter(progress)] if progress else []).invoke([*command])
    if not result.success:
        raise UserError(_describe_failure(result, target_directory / "dbt.log"))


def _describe_failure(result: Any, log: Path) -> str:
    from dbt.cli.exceptions import DbtUsageException

    from road_casualties.dbt_output import extract_user_message

    errors = [str(result.exception)] if result.exception else []
    for each in getattr(result.result, "results", []):
        if each.status in ("error", "fail"):
            errors.append(f"{each.node.name}: {each.message}")
    messages = [extract_user_message(error) for error in errors]
    lines = list(dict.fromkeys(m or error for m, error in zip(messages, errors, strict=True)))
    if not (messages and all(messages)) and not isinstance(result.exception, DbtUsageException):
        lines.append(f"dbt's log is {log}")
    return "\n".join(lines)


class _EventPrinter:
    """Moves a progress bar as dbt starts each node, and prints its warnings and the summary."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.task = progress.add_task("Reading the project", total=None)

    def __call__(self, event: Any) -> None:
        if event.info.name == "JinjaLogInfo" or event.info.level == "warn":
            self.progress.console.print(event.info.msg)
        elif event.info.name == "LogStartLine":
            self.progress.update(
                self.task,
                description=event.data.node_info.node_name[:40].ljust(40),
                completed=event.data.index - 1,
                total=event.data.total,
            )
