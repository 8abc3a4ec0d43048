"""SQLite, the only truth: storage, merging of duplicates and migrations."""
