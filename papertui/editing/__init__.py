"""Use cases that change what the user has made. Each change can be undone."""
