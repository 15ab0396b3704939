import pytest

from tests.ui.reader import hold_searches


@pytest.fixture
def asked(monkeypatch):
    """The jobs that the screens have asked for. None of them is run."""
    return hold_searches(monkeypatch)
