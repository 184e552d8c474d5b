"""The life cycle of a build: what dbt's start and end hooks check and record."""
