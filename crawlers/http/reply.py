"""What a service answered."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from pathlib import Path
from typing import Any

from ..errors import SourceError


@dataclass(frozen=True)
class Reply:
    service: str
    status: int
    headers: Mapping[str, str]
    """Names are in lower case. A reply from the cache keeps only `content-type`."""
    body: bytes = field(repr=False)
    cache_file: Path | None = None

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            self.discard()
            raise SourceError(
                f"{self.service}'s reply (HTTP {self.status}) is cut off or is not JSON. "
                "Try again later."
            ) from None

    def discard(self) -> None:
        """Take a reply that turned out to be bad out of the cache."""
        if self.cache_file:
            with suppress(OSError):
                self.cache_file.unlink()

    @property
    def retry_after(self) -> float | None:
        """The seconds to wait, which Retry-After gives as a number or as a date."""
        value = self.headers.get("retry-after", "").strip()
        with suppress(ValueError, OverflowError):
            if date := parsedate_tz(value):
                return max(0, mktime_tz(date) - time.time())
            return max(0, float(value))
        return None
