"""Find Chromium. Run as a module, install one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

SETTING = "TABLETALLY_CHROMIUM"
# The headless shell comes first: it opens no hidden window for each phone, and so is much quicker.
SHELL = "chromium-headless-shell"
NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find(playwright):
    if chosen := os.environ.get(SETTING):
        found = shutil.which(chosen)
        if not found:
            raise SystemExit(f"{SETTING} is {chosen}, which is not a program.")
        return found
    on_path = next(filter(None, map(shutil.which, NAMES)), None)
    own = playwright.chromium.executable_path
    return on_path or (own if Path(own).exists() else None)


def install():
    if shutil.which("apt-get") and Path("/etc/debian_version").exists() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        debian = subprocess.run(["apt-get", "install", "-y", "-qq", SHELL], env=quiet)
        if debian.returncode == 0:
            return
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)


if __name__ == "__main__":
    with sync_playwright() as driver:
        if not find(driver):
            install()
        if not find(driver):
            sys.exit(f"The browser tests need Chromium: install it, or set {SETTING} to its path.")
