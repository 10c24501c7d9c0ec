import pytest

from tests.demo import REFERENCE


@pytest.fixture(scope="session")
def talk(demo):
    """The demo talk, in the rows that it was written with."""
    return demo.with_links(REFERENCE)
