"""The terminal app. It holds no logic of its own: the command line calls the same functions."""

import os

# A typed letter's echo takes one frame, and its results would wait 17 ms for the next.
os.environ.setdefault("TEXTUAL_FPS", "240")
