"""The one polite HTTP client. Importing it does not import requests."""

from .challenge import is_challenge
from .client import Client
from .errors import CancelledError, ChallengeError, LongWaitError, OfflineError, UnavailableError
from .reply import Reply
from .service import Service

__all__ = [
    "CancelledError",
    "ChallengeError",
    "Client",
    "LongWaitError",
    "OfflineError",
    "Reply",
    "Service",
    "UnavailableError",
    "is_challenge",
]
