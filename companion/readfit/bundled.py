"""Where the extension and the profiles are: inside the wheel, or beside a checkout's package."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parents[1]

EXTENSION = _ROOT / "extension"
PROFILES = _ROOT / "profiles"
EXAMPLE_LOG = _PACKAGE / "examples" / "library.csv.gz"
