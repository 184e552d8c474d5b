"""Saves tables again as spreadsheets, pandas and R save them."""

import re
import zipfile
from xml.sax.saxutils import escape

import pandas as pd
from harness import ROOT

CODES = pd.read_csv(ROOT / "seeds/codes/stats19_codes.csv")
AUTHORITIES = pd.read_csv(ROOT / "seeds/codes/local_authorities.csv", dtype=str)


def load_table(path):
    separator = "|" if path.suffix == ".txt" else ","
    return pd.read_csv(path, sep=separator, dtype=str, keep_default_na=False)


def save_table(table, path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    table.to_csv(path, index=False, **options)


def format_dates(table, date_format):
    table = table.copy()
    for name in table.columns:
        if name.lower() in ("date", "admidate", "disdate"):
            written = "%d/%m/%Y" if name.lower() == "date" else "%Y-%m-%d"
            dates = pd.to_datetime(table[name], format=written, errors="coerce")
            table[name] = dates.dt.strftime(date_format).fillna("")
    return table


def save_as_european_excel(table, path):
    table = format_dates(table, "%d.%m.%Y").replace(r"^(-?\d+)\.(\d+)$", r"\1,\2", regex=True)
    text = table.to_csv(index=False, sep=";", lineterminator="\r\n")
    blank = ";" * (table.shape[1] - 1) + "\r\n"
    path.write_bytes(f"\ufeffRoad safety data{blank}{blank}{text}{blank}".encode())


def save_through_pandas(table, path):
    table = format_dates(table, "%Y-%m-%d 00:00:00")
    table = table.replace({r"^(-?\d{1,13})$": r"\1.0", r"^(\d\d:\d\d)$": r"\1:00"}, regex=True)
    table.to_csv(path)


def save_reversed_with_tabs(table, path):
    table = table.iloc[::-1, ::-1].rename(columns=str.swapcase).assign(note='a, "b"\nc')
    save_table(table, path, sep="\t")


def save_gzipped_with_empty_rows(table, path):
    blank = pd.DataFrame("", index=[0], columns=table.columns)
    save_table(pd.concat([blank, table, blank]), path, compression="gzip", quoting=1)


def save_with_mixed_line_ends(table, path):
    windows = table.iloc[:1].to_csv(index=False, lineterminator="\r\n")
    unix = table.iloc[1:].to_csv(index=False, header=False, lineterminator="\n")
    path.write_bytes(f"{windows}  \n{unix}".encode())


def save_as_typed_parquet(table, path):
    table = format_dates(table, "%Y-%m-%d").replace("", None)
    for name in table.columns:
        if name.lower() in ("date", "admidate"):
            table[name] = pd.to_datetime(table[name])
        elif table[name].dropna().str.fullmatch(r"-?[\d.]{1,13}").all():
            table[name] = pd.to_numeric(table[name])
    with path.open("wb") as file:
        table.to_parquet(file)


def save_with_r_labels(table, path):
    """As `format_stats19` leaves a table: snake case names, labels for codes, ISO dates, NA."""
    table = format_dates(table, "%Y-%m-%d").rename(
        columns=lambda name: re.sub(r"[()]", "", name.lower().replace("1st", "first"))
    )
    for name in table.columns:
        field = name.replace("accident", "collision")
        if f"{field}_historic" in set(CODES.field) and f"{field}_historic" not in table:
            field += "_historic"
        codes = CODES[CODES.field == field]
        labels = dict(zip(codes.code.astype(str), codes.label, strict=True))
        if name.startswith("local_authority"):
            labels = dict(AUTHORITIES.iloc[:, :2].to_numpy())
        if labels:
            table[name] = table[name].replace(labels | {"-1": "Data missing or out of range"})
    save_table(table.replace("", "NA"), path)


def save_as_windows_1252(table, path):
    save_table(table.assign(note="Caf\xe9 \N{EN DASH} \xa35"), path, encoding="cp1252")


def save_as_unicode_text(table, path):
    save_table(table, path, sep="\t", encoding="utf-16", lineterminator="\r\n")


def save_in_zip(table, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Data/table.csv", table.to_csv(index=False))
        archive.writestr("guide.pdf", b"%PDF-1.7\0")


def save_as_xlsx(table, path):
    """With numbers, dates and times as typed cells, below a title and after a sheet of notes."""
    table = format_dates(table, "%Y-%m-%d").replace("", None)
    for name in table.columns:
        if name.lower() in ("date", "admidate"):
            table[name] = pd.to_datetime(table[name])
        elif table[name].dropna().str.fullmatch(r"-?[\d.]{1,13}").all():
            table[name] = pd.to_numeric(table[name])
    with path.open("wb") as file, pd.ExcelWriter(file, engine="xlsxwriter") as workbook:
        workbook.book.add_worksheet("Notes").write(0, 0, "Extracted in May")
        workbook.book.add_worksheet("Empty")
        table.to_excel(workbook, sheet_name="Data", index=False, startrow=2, startcol=1)


def save_as_ods(table, path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(cell.format(escape(each)) for each in row)}</table:table-row>"
        for row in [table.columns, *table.to_numpy()]
    )
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {namespaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )


def save_from_sas_with_footer(table, path):
    """With SAS datetimes, times as 1729, sex as M and F, a repeated header and a footer."""
    table = format_dates(table, "%d%b%Y:00:00:00").replace(r"^(\d\d):(\d\d)$", r"\1\2", regex=True)
    for name in table.filter(regex="(?i)^sex"):
        table[name] = table[name].replace({"1": "M", "2": "F"})
    pages = [page.to_csv(index=False) for page in (table.iloc[:3], table.iloc[3:])]
    total = "Total" + "," * (table.shape[1] - 1)
    path.write_text("".join(pages) + f"{total}\nSource: DfT, 2024\n\n(481 rows affected)\n")


FORMS = [
    save_as_european_excel,
    save_through_pandas,
    save_reversed_with_tabs,
    save_gzipped_with_empty_rows,
    save_with_mixed_line_ends,
    save_as_typed_parquet,
    save_with_r_labels,
    save_as_windows_1252,
    save_as_unicode_text,
    save_in_zip,
    save_as_xlsx,
    save_as_ods,
    save_from_sas_with_footer,
]
