"""arXiv: fresh preprints, from its query API, its feeds and its snapshot."""
