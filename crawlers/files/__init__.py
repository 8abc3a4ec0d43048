"""Files that researchers have: one reader per format, behind `reading.read_file`."""
