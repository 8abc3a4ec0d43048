"""Named arrays in one file that is mapped, not read."""

import json
import mmap
import os
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from papertui.model.arrays import Array

Pack = dict[str, Array]

_HEADER = 4096


def write_pack(folder: Path, arrays: Mapping[str, Array]) -> str:
    """Write a new file through to the disk, and return its name. Packs never change afterwards."""
    name = f"{os.urandom(8).hex()}.pack"
    layout, offset = {}, _HEADER
    for key, array in arrays.items():
        layout[key] = (array.dtype.str, array.shape, offset)
        offset += -(-array.nbytes // 64) * 64
    with (folder / name).open("wb") as file:
        file.write(json.dumps(layout).encode().ljust(_HEADER))
        for array in arrays.values():
            file.write(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
            file.write(bytes(-array.nbytes % 64))
        file.flush()
        os.fsync(file.fileno())
    return name


def read_pack(path: Path) -> Pack:
    """Raises ValueError if the file was cut off."""
    with path.open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return {
        key: np.frombuffer(mapped, dtype, int(np.prod(shape)), offset).reshape(shape)
        for key, (dtype, shape, offset) in json.loads(mapped[:_HEADER]).items()
    }


def replace_file(path: Path, data: bytes) -> None:
    """Readers see the old content or the new, never a part."""
    draft = path.with_suffix(".draft")
    draft.write_bytes(data)
    draft.replace(path)
