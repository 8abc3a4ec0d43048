"""The terminal app. It holds no logic of its own: the command line calls the same functions."""
