"""Bringing a profile file into the store."""

from pathlib import Path

from readfit.errors import ReadfitError

MAX_BYTES = 16 * 2**20  # about 150,000 values; a lifetime of reading makes a few thousand


def read_limited(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ReadfitError(f"The file is too large: a profile may have {MAX_BYTES >> 20} MB.")
    return content
