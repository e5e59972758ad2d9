"""Sending plain text through Apprise."""

import hashlib
import logging

import apprise
from pydantic import SecretStr

# Its warnings can quote an address, and with it a token.
logging.getLogger("apprise").disabled = True


def address_id(url: SecretStr) -> str:
    """Names an address on disk without giving it away."""
    return hashlib.sha256(url.get_secret_value().encode()).hexdigest()[:12]


def is_address(url: SecretStr) -> bool:
    return apprise.Apprise().add(url.get_secret_value())


def send(url: SecretStr, title: str, body: str) -> bool:
    notifier = apprise.Apprise(url.get_secret_value())
    return bool(notifier.notify(body, title, body_format=apprise.NotifyFormat.TEXT))
