"""Every step that makes the inventory, the sense model, the prior and the lexicon, in miniature."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from conftest import skip_or_fail
from hypothesis import given
from hypothesis import strategies as st

from scripts.build.quantising import quantize
from spacy_psss.training.agreement import agreed_shift

TESTS = Path(__file__).parent
TEXTS = ["money bank", "river bank", "superb nice zorpy awful deaf hour 8 pm", "hitting the spot"]


@pytest.fixture(scope="module")
def readings(tmp_path_factory):
    if not all(map(find_spec, ("torch", "transformers", "nltk"))):
        skip_or_fail("the base extra is not installed")
    result = subprocess.run(
        [sys.executable, TESTS / "miniature.py", *TEXTS],
        cwd=tmp_path_factory.mktemp("miniature"),
        env=os.environ | {"PYTHONPATH": str(TESTS.parent)},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout.splitlines()[-1])


def test_context_chooses_the_sense(readings):
    assert [reading["bank"][0] for reading in readings[:2]] == ["bank.n.01", "bank.n.02"]


def test_values_come_from_seeds_synonyms_and_ratings(readings):
    values = {word: orientation for word, (_, orientation, _) in readings[2].items()}
    assert values["superb"] > values["nice"] > 0.3 and values["zorpy"] > 0.1
    assert values["awful"] < -0.5
    assert readings[3]["hitting"][1] == 0.7


def test_groups_and_times_stay_neutral_against_seeds_and_ratings(readings):
    assert readings[2]["deaf"] == ["deaf.a.01", 0, True]
    assert [readings[2][word][1:] for word in ("hour", "8", "pm")] == [[0, False]] * 3


@given(st.lists(st.floats(-1e6, 1e6, width=32)), st.none() | st.floats(0.001, 10))
def test_quantising_is_off_by_half_a_step_at_most(values, wanted):
    whole, step = quantize(np.array(values), wanted)
    assert np.all(np.abs(whole * step - values) <= step * 0.5001)


@given(st.lists(st.tuples(st.floats(-1, 1), st.booleans()), min_size=2, max_size=5))
def test_a_sense_moves_no_further_than_any_witness_would(domains):
    moves, is_witness = map(np.array, zip(*domains, strict=True))
    shift, heard = agreed_shift(moves[:, None, None], is_witness[:, None]).item(), moves[is_witness]
    is_agreed = len(heard) > 1 and (all(heard > 0) or all(heard < 0))
    assert shift == (min(heard, key=abs) if is_agreed else 0)
