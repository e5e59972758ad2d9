"""What was fetched, and when. This is the only thing in the home that cannot be made again."""

from jobmarket.archive.memory import ArchiveMemory
from jobmarket.archive.store import Archive, DamagedFileError, Segment, Shelf
from jobmarket.archive.writer import ArchiveWriter

__all__ = ["Archive", "ArchiveMemory", "ArchiveWriter", "DamagedFileError", "Segment", "Shelf"]
