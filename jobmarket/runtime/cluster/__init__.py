"""Fetching on dagster-celery workers. Imported only where the settings have `[cluster]`."""
