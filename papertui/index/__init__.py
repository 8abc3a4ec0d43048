"""TF-IDF vectors and full-text search: derived from the library, and memory-mapped."""
