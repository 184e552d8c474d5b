"""The sections of the report: their sentences, charts and tables."""
