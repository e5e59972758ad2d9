"""Looking through the catalog for boards that have something for the watch, and following those."""
