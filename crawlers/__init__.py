"""The outside world in, plain records out. Nothing here knows about the app."""
