"""The answer model's training and evaluation."""

import numpy as np
import pytest

from scripts.build.answers.circa import TEST_PARTS, question_hash, read_circa
from scripts.build.answers.examples import Example, circa_examples
from scripts.build.answers.train import annotate, read_all
from scripts.evaluate.answers import calibration_error, evaluate_answers, read_marked_pairs
from spacy_psss import PsssError
from spacy_psss.answers.inputs import encode, line_up
from spacy_psss.answers.model import AnswerModel, load_model
from spacy_psss.answers.network import WIDTH
from spacy_psss.storage import pack_strings

HEADER = "id\tquestion-X\tanswer-Y\tjudgements\tgoldstandard2\n"


@pytest.fixture
def circa(tmp_path):
    rows = (f'{i}\tIs it "{i}?\tI am sure.\tYes#Yes#Probably no\tYes\n' for i in range(400))
    (tmp_path / "circa-data.tsv").write_text(HEADER + "".join(rows), encoding="utf-8")
    return tmp_path


def test_training_never_sees_the_test_part_or_the_reserved_one(circa):
    learned, held_out = circa_examples(circa, np.random.default_rng(0))
    seen = [
        {each.question for each in part if "think" not in each.question}
        for part in (learned, held_out)
    ]
    assert seen[0] and seen[1] and not seen[0] & seen[1]
    assert {question_hash(question) % 5 for question in seen[0] | seen[1]} == {2, 3, 4}
    assert {question_hash(pair.question) % 5 for pair in read_circa(circa, TEST_PARTS)} == {1}
    assert learned[0].target == pytest.approx([0.8, 0.2, 0, 0])


def test_missing_circa(tmp_path):
    with pytest.raises(PsssError, match="Circa is missing"):
        read_circa(tmp_path, TEST_PARTS)


def test_what_training_fits_is_what_numpy_reads():
    pytest.importorskip("torch")
    from scripts.build.answers.fitting import fit_network, fit_ngrams

    words = ["do", "you", "like", "the", "piano", "flute", "i", "own", "a", "drum", "?"]
    arrays = {"words": pack_strings(words), "scale_vectors": np.zeros((0, 2), np.int8)}
    vocabulary = AnswerModel(arrays).vocabulary
    examples = [
        Example(f"Do you like the {asked}?", f"I own a {owned}", np.eye(4)[int(owned == "drum")])
        for asked in ("piano", "flute")
        for owned in (asked, "drum")
    ] * 48
    ((text, readings),) = read_all(annotate(examples), vocabulary)
    inputs = encode(text, [line_up(reading, vocabulary) for reading in readings])
    targets = np.array([example.target for example in examples], dtype=np.float32)
    random = np.random.default_rng(0)
    pretrained = random.normal(0, 0.1, (len(words), WIDTH)).astype(np.float32)
    arrays |= fit_network(inputs, targets, pretrained, random) | fit_ngrams(inputs, targets)
    scores = AnswerModel(arrays).scores(text, readings)
    assert (scores.argmax(axis=2) == targets.argmax(axis=1)[:, None]).all()


def test_scale_vectors_tell_kin_from_opposites():
    words = ["huge", "enormous", "huge", "tiny", "huge", "zxqv"]
    kin, opposite, unknown = load_model().vocabulary.scale_cosines(words)
    assert kin > 0.3 and opposite < -0.3 and unknown == 0


def test_calibration_error():
    assert calibration_error([0.75] * 4, [True, True, True, False]) == 0
    assert calibration_error([1.0, 0.2], [False, False]) == pytest.approx(0.6)


def test_on_the_public_data(blank, public_data):
    answers = [pair.answer for pair in read_marked_pairs(public_data)]
    assert (answers.count("yes"), answers.count("no")) == (85, 38)
    figures = evaluate_answers(blank, public_data)
    assert figures["IQAP 123 pairs, macro-F1"] >= 82
    assert figures["Circa, accuracy"] > 80.8  # word n-grams
    assert figures["Circa, calibration error"] <= 0.05
