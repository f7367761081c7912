"""Remake render.png. Needs the [test] extra and chromium: python docs/images/make_render.py"""

import shutil
from pathlib import Path

import spacy
from playwright.sync_api import sync_playwright

import spacy_psss.component

TEXT = (
    "We loved the charming garden, and the soup was delicious. But the bathroom was filthy, "
    "the stairs were frightening and the manager was not friendly.\n"
    "Was the hotel good? It was disappointing."
)
WIDTH = 880

nlp = spacy.blank("en")
nlp.add_pipe("psss_emotions")
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": WIDTH, "height": 500}, device_scale_factor=2)
    page.set_content(f'<body style="margin: 16px 20px">{spacy_psss.render(nlp(TEXT))}</body>')
    page.locator(".psss-mark", has_text="friendly").hover()
    card = page.locator(".psss-card:visible").bounding_box()
    clip = {"x": 0, "y": 0, "width": WIDTH, "height": card["y"] + card["height"] + 24}
    page.screenshot(path=Path(__file__).with_name("render.png"), clip=clip)
