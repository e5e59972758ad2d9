"""What runs need around the graph: Dagster's instance, the lock, housekeeping and current faults."""
