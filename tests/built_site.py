"""The browser app for its tests. Building it takes npm and a network, so they do not do that."""

import os
from pathlib import Path

import pytest

SITE = Path(os.environ.get("SHEETSCAN_SITE", "")).absolute()

needs_site = pytest.mark.skipif(
    not os.environ.get("SHEETSCAN_SITE"),
    reason="SHEETSCAN_SITE names no built browser app. .ci/browser-app builds and tests one.",
)


def app_folder(site=SITE):
    (folder,) = site.glob("app-*")
    return folder
