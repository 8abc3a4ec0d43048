"""The ways in which a request ends without an answer."""

from ..errors import SourceError
from .reply import Reply


class OfflineError(SourceError):
    """PAPERTUI_OFFLINE forbids the call."""


class CancelledError(SourceError):
    """The user stopped the work."""


class ChallengeError(SourceError):
    """The service wants a person with a browser."""


class LongWaitError(SourceError):
    """The service asks for a longer pause than anyone would sit through."""

    def __init__(self, message: str, reply: Reply, seconds: float) -> None:
        super().__init__(message)
        self.reply = reply
        self.seconds = seconds


class UnavailableError(SourceError):
    """Every attempt failed. `reply` is the last attempt's, if it got one."""

    def __init__(self, message: str, reply: Reply | None = None) -> None:
        super().__init__(message)
        self.reply = reply
