"""The answer models' training and evaluation."""

from importlib.util import find_spec
from random import Random

import numpy as np
import pytest
from answer_cases import CASES
from conftest import skip_or_fail

from scripts.build.answers import labelled, variants
from scripts.build.answers.corpora import CIRCA, TEST_PARTS, read_circa, read_table, text_hash
from scripts.build.answers.labelled import Example, certain
from scripts.evaluate.answers import calibration_error, evaluate_answers, read_marked_pairs
from spacy_psss import PsssError
from spacy_psss.answers.model import AnswerModel, load_model
from spacy_psss.answers.network import WIDTH
from spacy_psss.answers.reading import BRIEF
from spacy_psss.storage import pack_strings

HEADER = "id\tcontext\tquestion-X\tanswer-Y\tjudgements\tgoldstandard2\n"
needs_torch = pytest.mark.usefixtures("torch_installed")


@pytest.fixture
def torch_installed():
    if not find_spec("torch"):
        skip_or_fail("torch is not installed")


@pytest.fixture
def data(tmp_path):
    rows = (
        f'{i}\tAt home\tIs it "{i}?\tI am sure.\tYes#Yes#Probably no\tYes\n' for i in range(400)
    )
    (tmp_path / CIRCA).parent.mkdir()
    (tmp_path / CIRCA).write_text(HEADER + "".join(rows), encoding="utf-8")
    return tmp_path


def test_training_never_sees_the_test_part_or_the_reserved_one(data):
    corpus = labelled.circa(data)
    learned, held_out = ({example.question for example in part} for part in corpus)
    assert learned and held_out and not learned & held_out
    assert {text_hash(question) % 5 for question in learned | held_out} == {2, 3, 4}
    assert {text_hash(pair.question) % 5 for pair in read_circa(data, TEST_PARTS)} == {1}
    assert corpus.learned[0].target == pytest.approx([0.8, 0.2, 0, 0])


def test_missing_data_is_named(tmp_path):
    with pytest.raises(PsssError, match="circa-data.tsv is missing"):
        read_circa(tmp_path, TEST_PARTS)


def test_the_written_dialogue_holds_no_case():
    random = Random(0)
    examples = [*labelled.written(random, 9), *labelled.stock(random, 20, ["Is it?"])]
    examples += labelled.talk()
    texts = {f"{each.question} {each.reply}".lower() for part in examples for each in part}
    assert len(texts) > 10_000
    assert not texts & {case.text.lower() for case in CASES}


def test_variants_keep_their_target():
    example = Example("Are you tired?", "I'm exhausted.", certain("yes"))
    retold = [variants.retold(example, Random(seed)) for seed in range(20)]
    assert all("they're exhausted" in each.reply and each.target[0] == 1 for each in retold)
    assert len({each.question for each in retold}) > 2


def test_new_pairs_stay_near_their_sources():
    from scripts.build.answers import unlabelled

    foods, tunes = [f"food{i}" for i in range(15)], [f"tune{i}" for i in range(15)]
    noise = np.random.default_rng(0).normal(0, 0.05, (30, 4))
    space = unlabelled.Space(foods + tunes, np.eye(4)[[0] * 15 + [1] * 15] + noise)
    examples = [Example(f"Like {word}?", f"I love {word}", certain("yes")) for word in space.words]
    sentences, random = [f"We hate {word}" for word in space.words], Random(0)
    for pairs in (
        unlabelled.crossed(examples, space, random, 40),
        unlabelled.borrowed(examples, sentences, space, random, 40),
        unlabelled.reworded(examples, sentences, space, random, 40),
    ):
        topics = [("food" in question, "food" in reply) for question, reply in pairs]
        assert len(topics) > 20 and set(topics) == {(True, True), (False, False)}


@needs_torch
def test_what_training_fits_is_what_numpy_reads():
    from scripts.build.answers.fitting import Lessons, fit_network, fit_ngrams
    from scripts.build.answers.student import calibrate, encode_examples

    words = ["do", "you", "like", "the", "piano", "flute", "i", "own", "a", "drum", "?"]
    arrays = {"words": pack_strings(words), "scale_vectors": np.zeros((0, 2), np.int8)}
    vocabulary = AnswerModel(arrays).vocabulary
    examples = [
        Example(f"Do you like the {asked}?", f"I own a {owned}", certain(label))
        for asked in ("piano", "flute")
        for owned, label in ((asked, "yes"), ("drum", "no"))
    ]
    inputs = encode_examples(examples, vocabulary)
    targets = np.array([example.target for example in examples])
    lessons = Lessons(inputs, targets, np.zeros(4, bool), np.tile(range(4), 256))
    random = np.random.default_rng(0)
    pretrained = random.normal(0, 0.1, (len(words), WIDTH)).astype(np.float32)
    arrays |= fit_network(lessons, pretrained, random) | fit_ngrams(lessons, random)
    for silenced in ({"ngram_step": 0}, {"output": 0 * arrays["output"], "output_bias": 0}):
        assert AnswerModel(arrays | silenced).scores(inputs).argmax(axis=1).tolist() == [0, 1, 0, 1]

    # Where people read the replies the other way, calibration stops trusting the scores.
    contrary = [each._replace(target=each.target[[1, 0, 2, 3]]) for each in examples]
    assert calibrate(AnswerModel(arrays), vocabulary, [examples, 5 * contrary])[BRIEF, 0] < 0.5


@needs_torch
def test_the_adapter_that_is_stored_is_the_one_that_was_trained():
    import torch

    from scripts.build.answers.teacher import CONDITIONAL_BIAS, fit_adapter
    from spacy_psss.answers.transformer import Transformer

    torch.manual_seed(0)
    pairs = [("Is it red?", "It is red."), ("Is it red?", "It is blue.")]
    examples = [Example(*pair, certain("conditional")) for pair in pairs] * 120
    trained, loaded = Transformer(), Transformer()
    loaded.adapt(fit_adapter(trained, examples, Random(0)))
    scores = loaded.scores(pairs)
    assert scores == pytest.approx(trained.scores(pairs), abs=0.3)
    assert (scores[:, 2] - scores[:, 0] > CONDITIONAL_BIAS + 0.01).all()  # it has learned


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
    assert figures["IQAP 123 pairs, macro-F1"] >= 83
    assert figures["Circa, accuracy"] >= 84
    assert figures["Friends-QIA, accuracy"] >= 63
    assert figures["Friends-QIA, right at 0.9 or more"] >= 90
    assert figures["Circa, calibration error"] <= 0.05


def test_no_telephone_talk_is_learned():
    learned, held_out = ({example.question for example in part} for part in labelled.talk())
    assert held_out == {row["questions"] for row in read_table(labelled.FOLDER / "talk/phone.tsv")}
    assert len(learned) > 200 and len(learned & held_out) < 5
