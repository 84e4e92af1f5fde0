import pytest

from tests.preferences.clients import Client


@pytest.fixture
def client(home):
    return Client(home)
