"""The report, workbook and CSV files. Anything from HES is read from a publication model."""
