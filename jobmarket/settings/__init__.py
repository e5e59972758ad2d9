"""`jobmarket.toml`, overlaid by the environment."""

from jobmarket.settings.file import load_alert_urls, load_settings, write_starter
from jobmarket.settings.model import Settings
from jobmarket.settings.watch import Watch

__all__ = ["Settings", "Watch", "load_alert_urls", "load_settings", "write_starter"]
