"""Errors that a user can act on. The command line prints them without a traceback."""

from dataclasses import dataclass


class JobmarketError(Exception):
    """Something stopped the work; the message names the cause."""


class UsageError(JobmarketError):
    """A mistake in the command, the settings or a file that the user gave."""


@dataclass(frozen=True)
class Fault:
    """Something wrong that need not stop the work."""

    # What is at fault. An alert goes out when a subject appears and when it goes.
    subject: str
    message: str
    only_warns: bool = False
