"""The ways into the archive: fetching, and importing what was recorded elsewhere."""
