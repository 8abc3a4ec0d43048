"""Use cases that fill the library: from files, and from the online sources."""
