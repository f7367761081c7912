"""Counting on a Dask cluster of this machine, and each way that it can fail."""

import os
import sys
import time
from functools import partial

import pytest
import shop
from conftest import skip_or_fail

from spacy_psss.errors import PsssError
from spacy_psss.reading import reviews_from_pairs
from spacy_psss.training import cluster as cluster_module
from spacy_psss.training import corpus as corpus_module
from spacy_psss.training.corpus import Corpus
from spacy_psss.training.counting import count_corpus, count_shard
from spacy_psss.training.counts import merge_stream
from spacy_psss.training.sample import ALL_KEYS

PAIRS = [(text, float(rating)) for text, rating in shop.reviews(300)]


def start(workers, **options):
    try:
        from distributed import LocalCluster
    except ImportError:
        skip_or_fail("the [dask] extra is not installed")
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        **options,
    )


def on(cluster):
    return Corpus(reviews_from_pairs(PAIRS), scheduler=cluster.scheduler_address)


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(corpus_module, "SHARD_CHARACTERS", 1500)


@pytest.fixture(scope="module")
def cluster():
    with start(2) as running:
        yield running


def test_the_counts_are_the_same_even_when_a_worker_dies(cluster, tmp_path):
    def count_or_die_once(marker, shard):
        if any("order 150." in text for text, _ in shard) and not marker.exists():
            marker.touch()
            os._exit(1)
        return count_shard(shard, ALL_KEYS)

    def saved(table):
        table.to_disk(tmp_path / "counts.npz")
        return (tmp_path / "counts.npz").read_bytes()

    expected = saved(count_shard(PAIRS, ALL_KEYS))
    assert saved(count_corpus(on(cluster), with_sample=True)) == expected
    work = partial(count_or_die_once, tmp_path / "died")
    assert saved(merge_stream(on(cluster).map_shards(work, "Counting"))) == expected
    assert (tmp_path / "died").exists()


def test_a_worker_with_another_version(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "package_version", lambda: "another build")
    with pytest.raises(PsssError, match="has build .* and this run has another build"):
        count_corpus(on(cluster))


def test_a_worker_without_the_package():
    def hide_package():
        sys.modules["spacy_psss"] = None

    with start(1) as own, own.get_client() as client:
        client.run(hide_package)
        with pytest.raises(PsssError, match="has no spacy-psss"):
            count_corpus(on(own))


def test_no_worker(monkeypatch):
    monkeypatch.setattr(cluster_module, "WAIT_SECONDS", 2)
    with start(0) as empty, pytest.raises(PsssError, match="has no worker"):
        count_corpus(on(empty))


def test_a_scheduler_that_stops():
    with start(1, processes=False, protocol="tcp") as own:
        results = on(own).map_shards(lambda shard: time.sleep(0.2), "Counting")
        next(results)
        own.close()
        with pytest.raises(PsssError, match="scheduler .* has stopped"):
            list(results)
