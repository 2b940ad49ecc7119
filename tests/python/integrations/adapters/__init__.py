"""What the suites of the framework adapters share. It has no tests of its own."""

import sys
from pathlib import Path

import pytest

pytest.register_assert_rewrite(f"{__name__}.contract")
sys.path.append(str(Path(__file__).resolve().parents[4] / "examples/frameworks"))
