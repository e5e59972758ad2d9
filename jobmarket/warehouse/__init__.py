"""Loading the archive into DuckDB, the lock on it, and the published copy."""
