"""The real data, as lists of papers and as libraries."""

import json
import lzma
import os
import sys
from pathlib import Path


def data_folder():
    folder = Path(os.environ.get("PAPERTUI_SHARED", ""), "data")
    if not folder.is_dir():
        sys.exit("Set PAPERTUI_SHARED to the folder that holds data/.")
    return folder


def read_lines(path):
    with (lzma.open if path.suffix == ".xz" else open)(path, "rb") as lines:
        return [json.loads(line) for line in lines]
