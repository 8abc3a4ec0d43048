"""PAPERTUI_OFFLINE=1 forbids every network call."""

import os


def is_offline() -> bool:
    return os.environ.get("PAPERTUI_OFFLINE", "").lower() not in ("", "0", "false", "no")
