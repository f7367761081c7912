"""Saved pipelines, each opened in a new process."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import shop
import spacy

import spacy_psss

ROOT = Path(__file__).parents[1]
READ_ZORPY = "import spacy, sys; print(spacy.load(sys.argv[1])('so zorpy')[1]._.emotion)"


def python(*arguments, cwd=None):
    command = [sys.executable, *map(str, arguments)]
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def jargon():
    return spacy_psss.train(shop.reviews(300))


@pytest.fixture
def own(jargon, tmp_path):
    """A pipeline whose lexicon's folder is gone."""
    jargon.to_disk(tmp_path / "lexicon")
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={"lexicon": str(tmp_path / "lexicon")})
    shutil.rmtree(tmp_path / "lexicon")
    return nlp


def test_to_disk_and_spacy_package_are_self_contained(own, tmp_path):
    own.to_disk(tmp_path / "pipeline")
    assert python("-c", READ_ZORPY, tmp_path / "pipeline") == "joy\n"
    (tmp_path / "dist").mkdir()
    python("-m", "spacy", "package", tmp_path / "pipeline", tmp_path / "dist", "--build", "none")
    shutil.rmtree(tmp_path / "pipeline")
    (package,) = (tmp_path / "dist").iterdir()
    python("-m", "pip", "install", "--no-deps", "--target", tmp_path / "site", package)
    code = "import en_pipeline; print(en_pipeline.load()('so zorpy')[1]._.emotion)"
    assert python("-c", code, cwd=tmp_path / "site") == "joy\n"


def test_to_bytes_is_self_contained(own):
    restored = spacy.blank("en").from_config(own.config).from_bytes(own.to_bytes())
    assert restored("so zorpy")[1]._.emotion == "joy"


def test_spacy_assemble_is_self_contained(jargon, tmp_path):
    jargon.to_disk(tmp_path / "lexicon")
    (tmp_path / "config.cfg").write_text(
        '[nlp]\nlang = "en"\npipeline = ["psss_emotions"]\n[components]\n'
        '[components.psss_emotions]\nfactory = "psss_emotions"\nlexicon = "lexicon"\n'
    )
    python("-m", "spacy", "assemble", "config.cfg", "pipeline", cwd=tmp_path)
    shutil.rmtree(tmp_path / "lexicon")
    assert python("-c", READ_ZORPY, tmp_path / "pipeline") == "joy\n"


def test_two_lexicons_leave_each_others_docs_alone(blank, own, jargon, tmp_path):
    first = blank("so zorpy")
    assert own("so zorpy")[1]._.emotion == "joy"
    assert first[1]._.emotions is None
    jargon.to_disk(tmp_path / "second")
    both = spacy.blank("en")
    both.add_pipe("psss_emotions")
    config = {"lexicon": str(tmp_path / "second"), "prefix": "shop_"}
    both.add_pipe("psss_emotions", name="shop", config=config)
    zorpy = both("so zorpy")[1]
    assert (zorpy._.emotion, zorpy._.shop_emotion) == ("", "joy")
