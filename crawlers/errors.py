"""What can go wrong with a source. Each message names the cause and the way out."""


class SourceError(Exception):
    """A file or a service that cannot be read. The message is meant for the user."""


class BadRecordError(ValueError):
    """One record that cannot be used. The rest of its source still can."""
