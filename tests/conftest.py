import os
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

import spacy_psss
import spacy_psss.component

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def skip_or_fail(reason):
    """CI installs everything that the tests need, so there a skip is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def lexicon():
    return spacy_psss.load()


@pytest.fixture(scope="session")
def blank():
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions")
    return nlp


@pytest.fixture(scope="session")
def tagged():
    if not spacy.util.is_package("en_core_web_sm"):
        skip_or_fail("en_core_web_sm is not installed")
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("psss_emotions")
    return nlp


@pytest.fixture(scope="session", params=["blank", "tagged"])
def nlp(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def public_data():
    """The folder that `spacy project assets` fills, or the one that PSSS_DATA names."""
    folder = Path(os.environ.get("PSSS_DATA", Path(__file__).parents[1] / "assets" / "downloads"))
    if not folder.is_dir():
        pytest.skip("the public data sets are not downloaded")
    return folder
