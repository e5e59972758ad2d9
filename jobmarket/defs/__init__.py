"""Dagster's assets, checks, schedule and sensors. Wiring only: the work is done elsewhere."""
