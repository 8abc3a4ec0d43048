"""Papers on their way out: one writer per format, behind `writing.FORMATS`."""
