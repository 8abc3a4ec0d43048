"""Use cases that read: rankings, their reasons, searches and digests."""
