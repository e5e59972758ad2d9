"""TopCV, the Vietnamese board, read through the user's own browser."""

from jobmarket.sources.topcv.source import TopCv, TopCvSettings

__all__ = ["TopCv", "TopCvSettings"]
