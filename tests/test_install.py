"""What `pip install` gives, used from another folder with nothing but `import spacy`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import shop

ROOT = Path(__file__).parents[1]
PROGRAM = """
import sys, spacy
nlp = spacy.load(sys.argv[1])
nlp.add_pipe("psss_emotions")
doc = nlp("Was the hotel good? It was dreadful.")
assert sys.modules["spacy_psss"].__file__.startswith(sys.argv[2])
assert doc[-2]._.sense and doc[-2]._.emotions["disgust"] > 0.2 and doc[-2]._.orientation < 0
assert doc[1]._.emotions is None
print(doc._.iqap_answer)
"""


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


@pytest.fixture(scope="module", params=["wheel", "git"])
def site(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        unwanted = shutil.ignore_patterns(".*", "downloads", "build", "*.egg-info", "__pycache__")
        shutil.copytree(ROOT, folder / "source", ignore=unwanted)
        pip("wheel", "--no-deps", "--wheel-dir", folder, folder / "source")
        (source,) = folder.glob("*.whl")
    elif (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is no git checkout")
    pip("install", "--no-deps", "--target", folder / "site", source)
    return folder / "site"


def run(site, *arguments):
    command, environment = [sys.executable, *arguments], os.environ | {"PYTHONPATH": str(site)}
    return subprocess.check_output(command, cwd=site.parent, env=environment, text=True)


def test_with_a_blank_pipeline(site):
    assert run(site, "-c", PROGRAM, "blank:en", site) == "no\n"


def test_with_a_tagger(site, tagged):
    assert run(site, "-c", PROGRAM, "en_core_web_sm", site) == "no\n"


def test_every_file_of_the_package_is_installed(site):
    sources = (ROOT / "spacy_psss").rglob("*")
    files = [p.relative_to(ROOT) for p in sources if p.is_file() and p.suffix != ".pyc"]
    assert [file for file in files if not (site / file).is_file()] == []


def test_training_needs_no_checkout(site):
    reviews = shop.write_csv(site.parent / "reviews.csv", shop.reviews(200))
    assert "zorpy" in run(site, "-m", "spacy_psss", "train", reviews, "--output", "lexicon")
