"""Headless Chromium and Firefox, driven by Selenium with the drivers that are on PATH."""

import shutil

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PROGRAMS = {
    "chromium": (["chromium", "google-chrome"], ["chromedriver"]),
    "firefox": (["firefox-esr", "firefox"], ["geckodriver"]),
}


def find_programs(name):
    """The browser and its driver. Given both, Selenium downloads nothing."""
    return [next(filter(None, map(shutil.which, names)), None) for names in PROGRAMS[name]]


def start(name, *, dark=False):
    binary, driver = find_programs(name)
    options = webdriver.ChromeOptions() if name == "chromium" else webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = binary, True
    options.add_argument("--headless")
    if name == "firefox":
        options.set_preference("layout.css.prefers-color-scheme.content-override", int(not dark))
        # A headless browser would otherwise say that it has no mouse.
        options.set_preference("ui.primaryPointerCapabilities", 6)
        return webdriver.Firefox(options, webdriver.FirefoxService(driver))
    options.add_argument("--no-sandbox")  # CI runs as root
    options.add_argument("--disable-dev-shm-usage")
    options.add_argument(f"--blink-settings=preferredColorScheme={int(not dark)}")
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


class Page:
    """One file in a window of a given size."""

    def __init__(self, driver, path, width=1200, height=800, scale=1):
        self.driver, self.width, self.height = driver, width, height
        driver.get("about:blank")
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle,
            viewport={"width": width, "height": height},
            device_pixel_ratio=scale,
        )
        driver.get(path.as_uri())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector, text=""):
        found = next(x for x in self.all(selector) if text in x.get_property("textContent"))
        self.run("arguments[0].scrollIntoView({block: 'center'})", found)
        return found

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((x) => x.innerText)"
        return self.run(script, selector)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition):
        return WebDriverWait(self.driver, 20, 0.05).until(lambda _: condition())

    def act(self):
        return webdriver.ActionChains(self.driver, duration=0)
