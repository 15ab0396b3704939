import pytest


@pytest.fixture
def asked(monkeypatch):
    """The jobs that the screens have asked for. None of them is run."""
    # Not at the top, where a broken import would stop pytest before it could fail a test.
    from tests.ui.reader import hold_searches

    return hold_searches(monkeypatch)
