"""The spaCy project: its workflow, and its assets."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import shop
import spacy
import srsly
from miniature import write_tar, write_zip
from weasel.cli.assets import convert_asset_url
from weasel.cli.run import project_run

import spacy_psss
from scripts.downloads import DOWNLOADS, PLACES, TARBALL, ZIPPED, Downloads, verify
from scripts.reviews import read_domains
from spacy_psss.errors import PsssError

ROOT = Path(__file__).parents[1]
PROJECT = srsly.read_yaml(ROOT / "project.yml")


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "my project"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    shutil.copytree(ROOT / "assets", folder / "assets", ignore=shutil.ignore_patterns("downloads"))
    shutil.copy(ROOT / "project.yml", folder)
    monkeypatch.chdir(folder)
    return folder


def run(*arguments):
    command = [sys.executable, "-m", "spacy", "project", "run", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def test_the_project_reproduces_the_bundled_lexicon(project, lexicon):
    result = run("train")
    assert result.returncode == 0, result.stderr
    trained = spacy_psss.load("training/lexicon")
    assert trained.words == lexicon.words and trained.meta == lexicon.meta
    for name in ("emotions", "orientations", "intensities"):
        assert abs(trained.arrays[name] - lexicon.arrays[name]).max() <= 1
    nlp = spacy.load("training/pipeline")
    assert nlp("Was the hotel good? It was dreadful.")._.iqap_answer == "no"


@pytest.mark.parametrize("is_windows", [False, True])
def test_the_project_trains_on_a_users_reviews(project, monkeypatch, is_windows):
    monkeypatch.setattr("weasel.util.commands.is_windows", is_windows)
    shop.write_csv(project / "my reviews.csv", shop.reviews(300))
    project_run(project, "train", overrides={"vars.corpus": "my reviews.csv"})
    assert spacy.load("training/pipeline")("so zorpy")[1]._.emotion == "joy"


def test_every_script_runs_where_windows_quotes_are_dropped():
    for command in PROJECT["commands"]:
        for script in command["script"]:
            assert shlex.split(script)[:3] == ["python", "-m", "scripts"]


def test_a_papers_model_trains_on_the_downloaded_imdb(project):
    result = run("train", ".", "--vars.config", "shem")
    assert result.returncode and "spacy project assets" in result.stderr
    files = {
        f"aclImdb/train/{'pos' if stars > 3 else 'neg'}/{number}_{2 * stars}.txt": text
        for number, (text, stars) in enumerate(shop.reviews(300))
    }
    write_tar(project / "data" / PLACES["imdb"], files)
    result = run("train-lexicon", ".", "--vars.config", "shem", "--vars.data", "data")
    assert result.returncode == 0, result.stderr
    assert "shem" in spacy_psss.load("training/lexicon").meta["config"]["model"]["@models"]


def test_weasel_rewrites_no_address():
    addresses = [asset["url"] for asset in PROJECT["assets"]]
    assert addresses == [convert_asset_url(address) for address in addresses]


@pytest.mark.parametrize("name", PLACES)
def test_every_data_set_is_an_asset(name):
    place = PLACES[name].removesuffix(TARBALL) + ".zip" if name in ZIPPED else PLACES[name]
    assert any(Path(a["dest"]).is_relative_to(DOWNLOADS / place) for a in PROJECT["assets"])


def test_repositories_unpack_to_the_files_that_are_read(tmp_path):
    write_zip(tmp_path / "oats.zip", {"r/data/hotels/quads/dev.txt": "", "r/data/hotels/x.txt": ""})
    hotel = "<Content>Fine showReview(1, 'full');\r\n<Date>x\r\n<Rating>{}\t5\r\n"
    hotels = {f"r/Data/Texts/hotel_{n}.txt": hotel.format(s) for n, s in enumerate("033345")}
    hotels["r/Data/Texts/hotel_0.txt"] += hotel.format(1)
    write_zip(tmp_path / "reviews/hotels.zip", hotels)
    sides = {"negative": "Dull\n", "positive": "Fun\n"}
    for name, file in (("amazon", "r/raw_data/dvd/review_{}"), ("apps", "r/{}10k.txt")):
        write_zip(tmp_path / f"reviews/{name}.zip", {file.format(s): sides[s] for s in sides})
    write_zip(tmp_path / "aste.zip", {"r/README.md": ""})
    (tmp_path / PLACES["imdb"]).touch()
    data = Downloads(tmp_path)
    assert list(data["oats"].rglob("*.txt")) == [tmp_path / "oats/hotels/dev.txt"]
    _, *domains = read_domains(data).values()
    found = [[(review.text, review.rating) for review in reviews] for reviews in domains]
    assert found == [[("Fine", 1), ("Fine", 4)], *[[("Dull", 1), ("Fun", 5)]] * 2]
    with pytest.raises(PsssError, match="lacks the expected files"):
        data["aste"]


def test_downloads_are_verified_and_a_users_own_folder_is_not(project):
    for folder in (DOWNLOADS, Path("mine")):
        folder.mkdir()
        with pytest.raises(PsssError, match="missing"):
            Downloads(folder)["imdb"]
        (folder / "aclImdb.tar.gz").write_text("<html>Not found</html>")
    with pytest.raises(PsssError, match="damaged"):
        Downloads(DOWNLOADS)["imdb"]
    assert Downloads(Path("mine"))["imdb"] == Path("mine/aclImdb.tar.gz")
    Path("cut.zip").write_bytes(b"PK\3\4")
    with pytest.raises(PsssError, match="damaged"):
        verify({"dest": "cut.zip"})
