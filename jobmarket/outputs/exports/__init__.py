"""The published copy as files and databases, for other tools to read."""

from jobmarket.outputs.exports.dispatch import export_to
from jobmarket.outputs.exports.targets import describe_target

__all__ = ["describe_target", "export_to"]
