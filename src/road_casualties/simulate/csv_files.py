"""Append tables to delimited text files."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import csv


def to_text_table(
    frame: pd.DataFrame, columns: Sequence[str], fill_value: str | None = None
) -> pa.Table:
    """Return the named columns as text, with `fill_value` in those that the frame lacks."""
    fill_column = pa.repeat(pa.scalar(fill_value, pa.string()), len(frame))
    arrays = [
        pa.array(frame[name]).cast(pa.string()) if name in frame else fill_column
        for name in columns
    ]
    return pa.table(arrays, names=list(columns))


def write_table(rows: pa.Table, path: Path, delimiter: str = ",") -> None:
    """Append rows to a file, starting it with a header if it is new."""
    path.parent.mkdir(exist_ok=True)
    with path.open("ab") as file:
        if file.tell() == 0:
            file.write((delimiter.join(rows.column_names) + "\n").encode())
        options = csv.WriteOptions(include_header=False, delimiter=delimiter, quoting_style="none")
        csv.write_csv(rows, file, options)


def write_csv(frame: pd.DataFrame, path: Path, columns: Sequence[str] | None = None) -> None:
    write_table(to_text_table(frame, columns or list(frame.columns)), path)
