"""Files from real events and other programs. They are not ours to publish, so tests that read them skip without."""

import os
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared"
DATA = Path(os.environ.get("ARPAD_REFERENCE_DATA", SHARED / "data"))
# Where CI is meant to have the files, a skip would hide their loss. So the tests run there, and fail without them.
EXPECTED = bool(os.environ.get("CI")) and (SHARED.exists() or "ARPAD_REFERENCE_DATA" in os.environ)
needs_reference_data = pytest.mark.skipif(
    not (EXPECTED or DATA.is_dir()), reason="no reference data: set ARPAD_REFERENCE_DATA"
)
