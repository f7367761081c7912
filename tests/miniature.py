"""A miniature WordNet, corpora and labels, and the whole base build run on them.

Run as a script, in a process of its own: it points the package at other data.
"""

import io
import json
import shutil
import sys
import tarfile
import zipfile
from collections import defaultdict
from itertools import product
from pathlib import Path

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SYNSETS = [
    ("n", "bank", 'a firm that keeps money; "the bank lent money"'),
    ("n", "bank", 'the land beside a river; "the bank of the river"'),
    ("n", "money", "coins and notes"),
    ("n", "river", "a stream of water"),
    ("n", "hotel", "a house for guests"),
    ("n", "man", "an adult male"),
    ("n", "hour", "sixty minutes"),
    ("n", "autopsy PM", "the examination of a body"),
    ("n", "hot_tub", "a bath"),
    ("v", "like", 'find pleasant; "they like the hotel"'),
    ("v", "hit", "strike"),
    ("a", "good nice", 'pleasing; "a good hotel"'),
    ("a", "superb", "very good"),
    ("a", "bad", 'not pleasing; "a bad hotel"'),
    ("a", "awful", "very bad"),
    ("a", "cool", "rather cold"),
    ("a", "cool", "pleasing and modern"),
    ("a", "deaf", "unable to hear"),
    ("r", "well", "in a good way"),
]
POINTERS = {11: [("!", 13), ("&", 12)], 13: [("!", 11), ("&", 14)]}
LABELS = {
    "words.tsv": ".6\tjoy:1\tgood like cool.a.02\n.9\tjoy:1\tsuperb\n-.6\tdisgust:1\tbad deaf\n"
    "-.9\tdisgust:1\tawful\n0\t\tbank money river hotel",
    "extra_words.tsv": ".5\tjoy:1\tyay",
    "idioms.tsv": ".7\tjoy:1\thit* the spot",
    "degrees.tsv": ".3\tgood bad",
    "scales.tsv": "good\tsuperb\nbad\tawful",
    "usage.tsv": "cool\tcool.a.02\t.6\ta cool hotel",
    "literal.tsv": "cool\tcool.a.01\triver",
    "adjectives.tsv": "cool\t1 40 river\t2 60 man",
    "nouns.tsv": "bank\t1 50 money\t2 50",
    "valence.tsv": "-.5\tautopsy",
    "kinds.tsv": "group\tdeaf.a.01\nmeasure\thour.n.01\nmorbid\tautopsy.n.01",
    "words_of_kinds.tsv": "worn\tawful",
}
TAGS = {"NOUN": "bank money river hotel man hour", "VERB": "like", "ADJ": "good bad cool deaf"}
GOOD, BAD = "The hotel was very nice and zorpy.", "The hotel was bad. A deaf man had an awful hour."


def write_wordnet(path):
    width, files, index = 200, defaultdict(str), defaultdict(list)
    offsets = [width * [s[0] for s in SYNSETS[:i]].count(s[0]) for i, s in enumerate(SYNSETS)]
    for i, (pos, lemmas, gloss) in enumerate(SYNSETS):
        words = " ".join(f"{lemma} 0" for lemma in lemmas.split())
        links = [
            f"{mark} {offsets[j]:08} a {'0101' if mark == '!' else '0000'}"
            for mark, j in POINTERS.get(i, [])
        ]
        head = f"{offsets[i]:08} {int(i == 5):02} {pos} {len(lemmas.split()):02} {words}"
        line = f"{head} {len(links):03} {' '.join(links)} | {gloss}"
        files[f"data.{FILES[pos]}"] += line.ljust(width - 1) + "\n"
        for lemma in lemmas.lower().split():
            index[lemma, pos].append(f"{offsets[i]:08}")
            key = f"{lemma}%{'nvar'.index(pos) + 1}:{i}"
            files["index.sense"] += f"{key} {offsets[i]:08} {len(index[lemma, pos])} 0\n"
    for (lemma, pos), found in index.items():
        size = len(found)
        files[f"index.{FILES[pos]}"] += f"{lemma} {pos} {size} 0 {size} 0 {' '.join(found)}\n"
    files |= {f"{name}.exc": "" for name in FILES.values()}
    files |= {"verb.exc": "hitting hit\n", "lexnames": "00 all 0\n01 noun.person 1\n"}
    write_zip(path, {f"wordnet/{name}": text for name, text in files.items()})


def write_semcor(path):
    def word(text, tag, key):
        return f'<wf pos="{tag}" lemma="{text}" lexsn="{key}">{text}</wf>'

    sentences = [
        word(noun, "NN", f"1:{2 + sense}") + word("bank", "NN", f"1:{sense}")
        for sense, noun in enumerate(["money", "river"])
    ]
    text = "".join(
        f"<s>{s}<punc>.</punc></s>" for s in [*sentences * 5, word("good", "JJ", "3:11")]
    )
    verbs = f"<s><wf pos='PRP'>We</wf>{word('like', 'VB', '2:9')}</s>"
    write_zip(path, {"a.xml": f"<d>{text}</d>", "b.xml": f"<d>{verbs}</d>"})


def write_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)


def write_tar(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))


def write_sources(folder):
    write_wordnet(folder / "nltk_data/corpora/wordnet.zip")
    write_semcor(folder / "nltk_data/corpora/semcor.zip")
    rated = [(f"{text} Room {n}.", s) for n, (text, s) in product(range(30), [(GOOD, 5), (BAD, 1)])]
    films = {f"pos/{n}_{2 * stars}.txt": text for n, (text, stars) in enumerate(rated)}
    write_tar(folder / "aclImdb.tar.gz", films)
    hotels = "".join(f"<Content>{text}\n<Rating>{stars}\n" for text, stars in rated)
    write_tar(folder / "reviews/hotels.tar.gz", {"hotel.txt": hotels})
    sides = {"positive": 5, "negative": 1}
    polar = {side: "\n".join(t for t, s in rated if s == stars) for side, stars in sides.items()}
    for name in ("amazon", "apps"):
        write_tar(folder / f"reviews/{name}.tar.gz", polar)
    texts = {
        "goemotions/labels.txt": "joy\ndisgust",
        "goemotions/train.tsv": "We like it\t0\ta\nA bad hotel\t1\tb",
        "emobank/emobank.csv": "text\nThe river bank is cool.",
        **{f"labels/{name}": text for name, text in LABELS.items()},
    }
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def stand_in_tagger():
    import numpy as np
    import spacy

    nlp, random = spacy.blank("en"), np.random.default_rng(0)
    ruler = nlp.add_pipe("attribute_ruler")
    for tag, words in TAGS.items():
        ruler.add([[{"LOWER": {"IN": words.split()}}]], {"POS": tag})
    for word in sorted({w for _, lemmas, gloss in SYNSETS for w in f"{lemmas} {gloss}".split()}):
        nlp.vocab.set_vector(word, random.normal(size=64).astype(np.float32))
    return nlp


class Letters:
    """A stand-in tokenizer, whose pieces are letters."""

    cls_token_id, sep_token_id = 1, 2

    def __call__(self, texts, max_length=20, **options):
        return {"input_ids": [list(text.encode("ascii", "replace"))[:max_length] for text in texts]}


def stand_in_encoder():
    import torch
    from transformers import BertConfig, BertModel

    from scripts.build.base.encoder import Encoder

    torch.manual_seed(0)
    sizes = {"vocab_size": 128, "hidden_size": 16, "intermediate_size": 16}
    return Encoder(
        Letters(), BertModel(BertConfig(num_hidden_layers=1, num_attention_heads=1, **sizes))
    )


def build(folder):
    from spacy_psss import storage

    storage.DATA = folder / "data"
    from spacy_psss.wordnet import inventory

    inventory.SENSE_COUNT, inventory.FIRST_ADJECTIVE = len(SYNSETS), 11
    from scripts import __main__ as project
    from scripts.build.base import labelled, sense_model, steps, word_classes

    write_sources(folder)
    labelled.FOLDER = folder / "labels"
    steps.load_encoder, steps.load_tagger = stand_in_encoder, stand_in_tagger
    sense_model.STEPS = word_classes.STEPS = 30
    for step in project.BASE_STEPS:
        project.base(step, folder, folder / "work")
    # Training asks the bundled lexicon which way a rating scale runs.
    shutil.copytree(storage.DATA / "prior", storage.DATA / "lexicon")
    project.bundle_lexicon(folder)


def read(texts):
    """By text and word: its sense, its orientation and whether it is scored."""
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={"lexicon": "data/lexicon", "context": "rules"})
    return [
        {t.text: (t._.sense, t._.orientation, t._.emotions is not None) for t in doc}
        for doc in nlp.pipe(texts)
    ]


if __name__ == "__main__":
    build(Path.cwd())
    print(json.dumps(read(sys.argv[1:])))
