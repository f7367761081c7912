"""answers="transformer", with the real pretrained model."""

import json
import sys
from importlib.util import find_spec

import numpy as np
import pytest
import spacy
from answer_cases import CASES
from conftest import skip_or_fail

from spacy_psss import PsssError, answer_pairs
from spacy_psss.cli import main

TEXTS = ["Is it in France? It's in Lisbon.", "Do you eat meat? I had a steak last night."]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={"answers": "transformer", **config})
    return nlp


def answers(docs):
    return [doc._.iqap_answer for doc in docs]


@pytest.fixture(scope="module")
def transformer():
    if not (find_spec("torch") and find_spec("transformers")):
        skip_or_fail("the [transformer] extra is not installed")
    return pipeline()


def test_cases(transformer):
    found = answers(transformer.pipe(case.text for case in CASES))
    assert [c for c, got in zip(CASES, found, strict=True) if str(got) not in c.expected] == []


def test_pivots_are_kept_only_where_they_agree(transformer):
    pairs = [("Is the box heavy?", "It's light."), ("Is he rich?", "He used to be rich.")]
    agreed, overruled = answer_pairs(transformer, pairs)
    assert agreed["pivots"] == ["heavy.a.01", "light.a.01"] and "opposite" in agreed["reason"]
    assert (overruled["answer"], overruled["pivots"]) == ("no", [])


def test_a_batch_changes_no_answer(transformer):
    pairs = [("Coming?", "I'm ill."), ("Good?", "Superb " * 500), ("Good?", ""), ("", "[SEP]")]
    for pair, together in zip(pairs, answer_pairs(transformer, pairs), strict=True):
        (alone,) = answer_pairs(transformer, [pair])
        assert alone["answer"] == together["answer"]
        assert alone["confidence"] == pytest.approx(together["confidence"], abs=0.0011)


def test_a_saved_pipeline_in_two_processes(transformer, tmp_path):
    assert answers(transformer.pipe(TEXTS)) == ["no", "yes"]  # torch has run before the fork
    transformer.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded.get_pipe_config("psss_emotions")["answers"] == "transformer"
    assert answers(loaded.pipe(TEXTS, n_process=2, batch_size=1)) == ["no", "yes"]


def test_the_command(transformer, capsys):
    with pytest.raises(SystemExit):
        main(["answer", "Is it in France?", "It's in Lisbon.", "--json", "--answers=transformer"])
    assert json.loads(capsys.readouterr().out) == transformer(TEXTS[0])._.iqap_exchanges[0]


def test_a_folder_that_holds_the_model(transformer):
    from transformers.utils import cached_file

    from spacy_psss.answers.transformer import PRETRAINED, REVISION, load_transformer

    folder = cached_file(PRETRAINED, "config.json", revision=REVISION).removesuffix("config.json")
    assert answers(pipeline(answer_model=folder).pipe(TEXTS)) == ["no", "yes"]
    with pytest.raises(PsssError, match="is not cross-encoder"):
        load_transformer(folder).adapt({"fingerprint": np.zeros((3, 8))})


def test_folders_that_do_not(transformer, tmp_path):
    with pytest.raises(PsssError, match="must be a folder that holds"):
        pipeline(answer_model=str(tmp_path)).initialize()
    (tmp_path / "config.json").write_text("{", encoding="utf-8")
    with pytest.raises(PsssError, match="Cannot load"):
        pipeline(answer_model=str(tmp_path)).initialize()


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "spacy_psss.answers.transformer", raising=False)
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(PsssError, match=r"\[transformer\] extra"):
        pipeline().initialize()
