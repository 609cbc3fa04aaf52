"""Headless Chromium, as found on PATH. Nothing is downloaded, and no other host is asked for."""

import os
import shutil
from contextlib import contextmanager

import pytest
from selenium.webdriver import Chrome, ChromeOptions, ChromeService

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--disable-dev-shm-usage",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1100,900",
]


@contextmanager
def chromium(profile):
    browser = next(filter(None, map(shutil.which, NAMES)), None)
    driver = shutil.which("chromedriver")
    if not (browser and driver):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("This needs chromium and chromedriver on PATH.")
    options = ChromeOptions()
    options.binary_location = browser
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # then it will not start in a sandbox
    for flag in [*FLAGS, f"--user-data-dir={profile}", *["--no-sandbox"] * as_root]:
        options.add_argument(flag)
    with pytest.MonkeyPatch.context() as patch:
        # Selenium Manager downloads and sends statistics. Given a driver, it is not even started.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with Chrome(options, ChromeService(driver)) as running:
            yield running
