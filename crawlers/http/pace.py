"""Turns at each host, shared by every client in the process."""

import threading
import time

_lock = threading.Lock()
_next_turn: dict[str, float] = {}


def claim(host: str, pace: float) -> float:
    """Take the host's turn and return 0, or return the seconds until it is worth asking again."""
    with _lock:
        now = time.monotonic()
        wait = max(0.0, _next_turn.get(host, now) - now)
        if not wait:
            _next_turn[host] = now + pace
        return wait


def hold(host: str, seconds: float) -> None:
    """Keep everyone away from the host for this long."""
    with _lock:
        _next_turn[host] = max(_next_turn.get(host, 0.0), time.monotonic() + seconds)
