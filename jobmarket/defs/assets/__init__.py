"""The assets, a module to each layer of the graph."""
