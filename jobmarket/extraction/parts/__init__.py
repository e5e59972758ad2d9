"""A description, split once into its parts, so that each fact is read only where it can be stated."""

from jobmarket.extraction.parts.description import Description, Sentence, split

__all__ = ["Description", "Sentence", "split"]
