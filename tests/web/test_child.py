import os

import pytest

from readfit.errors import ReadfitError
from readfit.web.child import run_in_child


def test_the_work_is_done_in_another_process():
    assert run_in_child("os:getpid") != os.getpid()


def test_a_refusal_reaches_the_caller_with_its_cause():
    with pytest.raises(ReadfitError, match="sparkle"):
        run_in_child("readfit.preferences.characteristics:characteristic", "sparkle")
