"""An output checker's reading of a whole export, written apart from the code that makes one."""

import csv
import html
import re
import zipfile

import openpyxl

# In any table from hospital records, these hold no count of patients.
NOT_COUNTS = re.compile(r"rate|share|score|year|order|^is_|simulated|difference", re.IGNORECASE)
POLICE_ROWS = re.compile(r"collisions|vehicles|casualties|stats19/.*")
NUMBER = re.compile(r"[\d,]+(\.\d+)?")
PATIENTS = re.compile(r"(?<![\d.,])(\d[\d,]*) (?:[a-z-]+ ){0,2}(?:admissions?|links?|episodes?)\b")
POSTCODE = re.compile(r"\b[A-Z]{1,2}\d[A-Z\d]? *\d[A-Z]{2}\b")


def plain(markup):
    return html.unescape(re.sub(r"<[^>]*>", " ", markup)).strip()


def read_all_text(path):
    if path.suffix != ".xlsx":
        return path.read_text(encoding="utf-8")
    with zipfile.ZipFile(path) as book:
        return " ".join(book.read(name).decode() for name in book.namelist())


def csv_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def read_hospital_tables(directory):
    """Each table that carries the disclosure note, or is named for linkage, from each format."""
    contents = csv_rows(directory / "contents.csv")[1:]
    names = {
        row[0].removeprefix("csv/").removesuffix(".csv")
        for row in contents
        if re.match("csv/(?!work_)", row[0])
    } - {"run_record"}
    for name in names:
        yield f"{name}.csv", csv_rows(directory / "csv" / f"{name}.csv")
    for sheet in openpyxl.load_workbook(directory / "linkage_tables.xlsx"):
        for name in set(sheet.tables) & names:
            cells = sheet[sheet.tables[name].ref]
            yield f"workbook {name}", [[str(cell.value) for cell in row] for row in cells]
    page = (directory / "linkage_report.html").read_text(encoding="utf-8")
    for name, table in re.findall(r'<table aria-labelledby="(\w+)"(.*?)</table>', page, re.DOTALL):
        if name in names:
            rows = re.findall(r"<tr>(.*?)</tr>", table, re.DOTALL)
            yield (
                f"report {name}",
                [
                    [
                        plain(cell)
                        for cell in re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", row, re.DOTALL)
                    ]
                    for row in rows
                ],
            )


def is_unprotected(text):
    count = float(text.replace(",", ""))
    return 0 < count < 8 or count % 5 != 0


def scan(directory, identifiers):
    """Every identifier, postcode, and small or unrounded hospital count in the export."""
    found = []
    for path in (path for path in directory.rglob("*") if path.is_file()):
        text = read_all_text(path)
        found += [(path.name, word) for word in set(re.findall(r"\w+", text)) & identifiers]
        found += [(path.name, postcode) for postcode in POSTCODE.findall(text)]
        found += [(path.name, count) for count in PATIENTS.findall(text) if is_unprotected(count)]
    for location, (header, *rows) in read_hospital_tables(directory):
        is_rate_table = "casualty_admission_rates" in location
        for row in rows:
            if POLICE_ROWS.fullmatch(row[0]):
                continue
            found += [
                (location, cell)
                for name, cell in list(zip(header, row, strict=True))[1:]
                if NUMBER.fullmatch(cell)
                and not NOT_COUNTS.search(name)
                and not (is_rate_table and "limit" in name)
                and name not in ("category", "Category", "sha256")
                and is_unprotected(cell)
            ]
    return found
