"""The commands. Dagster and dbt take seconds to import, so only those that run the graph do."""
