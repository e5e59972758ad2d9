"""Errors that a user can act on. The command line prints them without a traceback."""


class JobmarketError(Exception):
    """Something stopped the work; the message names the cause."""


class UsageError(JobmarketError):
    """A mistake in the command, the settings or a file that the user gave."""
