from pathlib import Path

import pytest

from readfit import read_model


@pytest.fixture(scope="session")
def manuscript():
    return read_model(Path(__file__).parents[3] / "docs/examples/manuscript.task")
