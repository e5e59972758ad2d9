"""Measurements that are run by hand: how well postings are read, and how fast the pipeline is."""
