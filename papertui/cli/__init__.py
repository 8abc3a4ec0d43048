"""The command line. It holds no logic of its own: the app calls the same functions."""
