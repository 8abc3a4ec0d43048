import pytest


@pytest.fixture
def context(demo):
    return demo.library.contexts.find("Explainable recommenders")
