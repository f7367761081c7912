"""Remake render.png and report.png from made-up reviews: python docs/images/make.py

Needs the [test] extra, Chromium and its driver.
"""

import base64
import csv
import random
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

import spacy

import spacy_psss

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))
import browsers  # noqa: E402

TEXT = (
    "We loved the garden, and the soup was delicious. But the bathroom was filthy, and the "
    "manager was not friendly.\nWas the hotel good? It was disappointing."
)
# How often each comes up, what is said of it, and then what is said against it.
TOPICS = {
    "sound": (9, "excellent, rich, amazing", "tinny, disappointing"),
    "sound quality": (3, "great, superb", "poor"),
    "battery": (5, "great", "terrible, weak, awful"),
    "battery life": (2, "good", "poor, disappointing"),
    "setup": (5, "easy, simple", "frustrating, confusing"),
    "app": (4, "helpful", "annoying, useless, slow"),
    "price": (4, "fair, great", "ridiculous"),
    "design": (4, "beautiful, lovely, elegant", "ugly"),
    "microphone": (2, "good", "useless, terrible"),
    "customer service": (2, "friendly, helpful", "rude, useless"),
    "bass": (2, "impressive, wonderful", "weak, disappointing"),
}
PLAIN = ["I bought it for the kitchen.", "It arrived on Monday.", "We use it for the radio."]


def write_reviews(path: Path) -> None:
    chance = random.Random(0)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["review", "stars", "model", "date"])
        for number in range(1200):
            stars = chance.choices([1, 2, 3, 4, 5], [2, 2, 2, 4, 8])[0]
            sentences = chance.sample(PLAIN, 1)
            count = chance.choice([0, 1, 1, 1, 2] if stars == 3 else [0] + [1, 2, 2, 3] * 5)
            side = 1 if chance.random() < (stars - 0.8) / 4.4 else 2
            weights = [t[0] * len(t[side].split(", ")) ** 2 for t in TOPICS.values()]
            for topic in dict.fromkeys(chance.choices(list(TOPICS), weights, k=count)):
                sentences += [f"The {topic} is {chance.choice(TOPICS[topic][side].split(', '))}."]
            day = date(2024, 1, 1) + timedelta(number * 366 // 1200)
            writer.writerow([" ".join(sentences), stars, chance.choice(["Mini", "Max"]), day])


def main(folder: Path) -> None:
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions")
    (folder / "view.html").write_text(spacy_psss.render(nlp(TEXT), page=True), "utf-8")
    write_reviews(folder / "speaker-reviews.csv")
    command = [sys.executable, "-m", "spacy_psss", "report", "speaker-reviews.csv"]
    command += ["--group-by", "model", "--date-column", "date"]
    subprocess.run(command, cwd=folder, check=True)
    with browsers.start("chromium") as driver:
        for source, image, size in [
            ("view", "render", (900, 300)),
            ("report", "report", (1200, 632)),
        ]:
            page = browsers.Page(driver, folder / f"{source}.html", *size, scale=1.5)
            page.run("document.documentElement.style.overflow = 'hidden'")
            picture = driver.browsing_context.capture_screenshot(driver.current_window_handle)
            (HERE / f"{image}.png").write_bytes(base64.b64decode(picture))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
