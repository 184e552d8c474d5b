"""Helpers for every file that the project writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

# A spreadsheet evaluates text that starts like this as a formula, unless an apostrophe precedes it.
FORMULA_PREFIX = r"^(\s*[=+\-@]|[\t\r])"


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path with the same file name, which replaces `path` on success."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".partial-") as directory:
        temporary_path = Path(directory, path.name)
        yield temporary_path
        temporary_path.replace(path)


def escape_formula(expression: str) -> str:
    """Return SQL for the text `expression`, escaped so that a spreadsheet keeps it as text."""
    escaped = rf"regexp_replace({expression}, '{FORMULA_PREFIX}', '''\1')"
    # Each character of the prefix sorts before A, so most text needs no regular expression.
    return f"if({expression}::varchar >= 'A', {expression}::varchar, {escaped})"
