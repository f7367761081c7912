import pytest
import spacy

from spacy_psss import PsssError
from spacy_psss.reading.overrides import read_overrides

PAIRS = [["side effects", -0.5], [";)", 0.25], ["café", "good"], ["zorp", {"anger": 0.7}]]
TABLE = "side effects,-0.5\n;),0.25\ncafé,good\nzorp,anger:0.7\n"


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("plain.csv", TABLE, "utf-8"),
        ("titled.csv", "My words\n\nWord,Score\n" + TABLE + ",\n", "utf-8-sig"),
        ("excel.txt", TABLE.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        ("german.csv", 'side effects;-0,5\n";)";0,25\ncafé;good\nzorp;Anger: 0,7\n', "cp1252"),
        ("a.csv", ",score,term\n,-.5,side effects\n,.25,;)\n,good,café\n,anger=.7,zorp", "utf-8"),
        ("a.json", '{"side effects":"-0.5",";)":0.25,"café":"good","zorp":{"anger":0.7}}', "utf-8"),
    ],
)  # fmt: skip
def test_files_as_people_save_them(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_overrides(tmp_path / name) == PAIRS


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "good,0.5\nbad,-0,5\n", "row 2 is not a key and a value"),
        ("a.csv", "good,0.5\nbad,\n", "Write 0 for neutral"),
        ("a.tsv", "good\t1.9\n", "row 1: .*divide VADER's by 4"),
        ("a.csv", "word,score\n", "no overrides"),
        ("a.json", '{"good": 1,}', "not JSON"),
        ("a.json", "[1, 2]", "pairs"),
    ],
)
def test_what_is_unclear_is_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(PsssError, match=message):
        read_overrides(tmp_path / name)


def test_a_files_keys_are_saved_with_the_pipeline(tmp_path):
    (tmp_path / "own.csv").write_text(":),-0.5\n@user,0.5\n$$$,-0.75\n")
    nlp = spacy.blank("en")
    settings = {"overrides": read_overrides(tmp_path / "own.csv"), "context": "rules"}
    nlp.add_pipe("psss_emotions", config=settings)
    nlp.to_disk(tmp_path / "pipeline")
    doc = spacy.load(tmp_path / "pipeline")("@user :) $$$")
    assert [token._.orientation for token in doc] == [0.5, -0.5, -0.75, 0, 0]
