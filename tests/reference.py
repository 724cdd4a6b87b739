"""Files from real events and other programs. They are not ours to publish, so tests that read them skip without."""

import os
from pathlib import Path

import pytest

DATA = Path(os.environ.get("ARPAD_REFERENCE_DATA", Path(__file__).parents[2] / "shared" / "data"))
needs_reference_data = pytest.mark.skipif(not DATA.is_dir(), reason="no reference data: set ARPAD_REFERENCE_DATA")
