"""The technologies that a text names."""

from jobmarket.extraction.skills.reader import SkillReader

__all__ = ["SkillReader"]
