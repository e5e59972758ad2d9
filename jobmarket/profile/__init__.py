"""What the user can do, read from a CV and the settings. The CV's text never leaves this package."""

from jobmarket.profile.reading import Profile, read_profile

__all__ = ["Profile", "read_profile"]
