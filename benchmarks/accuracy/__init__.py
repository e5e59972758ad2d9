"""Scores extraction on labelled data. Each module's `score` takes the corpus folder."""
