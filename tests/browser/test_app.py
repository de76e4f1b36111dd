"""The browser app at a phone's size, from a plain static host under a sub-path."""

import io
import json
import os
import shutil
import zipfile

import numpy as np
import pytest
from browsing import chromium, look, phone
from built_site import SITE, app_folder, needs_site
from conftest import FIXTURES, SAMPLES
from PIL import Image
from playwright.sync_api import expect
from table_page import TablePage

import sheetscan
from browser import build
from browser.driving import SUB_PATH, hosting

pytestmark = needs_site

PHOTO, SECOND_PHOTO = SAMPLES / "finished.jpg", SAMPLES / "illegal.jpg"
LONG = 180_000
WITHOUT_THE_WEIGHTS = 0.7
"""They are a fifth of the download, which fills four fifths of the progress bar."""
_STORED = """async () => {
    const [name] = await caches.keys();
    return (await (await caches.open(name)).keys()).map((request) => request.url);
}"""
_UPDATED = """() => new Promise(async (done) => {
    navigator.serviceWorker.oncontrollerchange = () => done();
    (await navigator.serviceWorker.ready).update();
})"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def site(tmp_path):
    return shutil.copytree(SITE, tmp_path / "site")


@pytest.fixture
def host(site):
    with hosting(site) as hosted:
        yield hosted
    assert [path for path in hosted.asked if not path.startswith(SUB_PATH)] == []


@pytest.fixture
def page(browser, host):
    """Not yet opened. A request to anywhere but the site fails the test."""
    requested = []
    with phone(browser) as tab:
        tab.context.on("request", lambda request: requested.append(request.url))
        yield TablePage(tab)
    assert any("/parts/" in address for address in requested)  # so the worker's are among them
    assert [a for a in requested if not a.startswith((host.address, "blob:", "data:"))] == []


def wait_until_stored(page):
    page.tab.evaluate("navigator.serviceWorker.ready.then(() => null)")


def progress_shown(page):
    return page.tab.get_by_label("Loading the reader").evaluate("bar => bar.value")


def mend(path, whole):
    """Within the same second, so that the host tells a cache that its copy is still good."""
    spoilt = path.stat()
    path.write_bytes(whole)
    os.utime(path, (spoilt.st_atime, spoilt.st_mtime))


def test_a_first_visit_and_then_an_evening_without_the_server(page, host):
    held = []
    page.tab.route("**/parts/weights-*", lambda route: held.append(route))
    page.tab.goto(host.address)
    progress = page.tab.get_by_label("Loading the reader")
    page.tab.wait_for_function("document.querySelector('progress')?.value > 0.5")
    assert progress_shown(page) < WITHOUT_THE_WEIGHTS
    page.choose(PHOTO, "Take a photo")
    expect(page.tab.locator(".transfer")).to_contain_text("Waiting to be read")
    look(page.tab, "app-loading")
    held[0].continue_()
    expect(page.winner).to_have_text("Sheet 1 scores 62", timeout=LONG)
    expect(progress).to_have_count(0)
    page.name("Anna")
    wait_until_stored(page)
    parts = [path for path in host.asked if "/parts/" in path]
    assert len(parts) == len(set(parts))

    host.stop()
    context = page.tab.context
    context.new_cdp_session(page.tab).send("Network.clearBrowserCache")
    page.tab.reload()
    page.expect_ranking(("Anna", 62))
    page.add(SECOND_PHOTO, 2)
    page.name("Ben")
    expect(page.tab.locator(".findings .error").first).to_contain_text("Ben · Illegal")
    page.choose(FIXTURES / "finished-turned.heic")
    expect(page.alerts).to_contain_text("cannot be opened as a picture here")
    look(page.tab, "app-offline")

    page.open_sheet("Anna")
    page.tap("blue 5")
    expect(page.last_change).to_have_text("Anna: blue 5 crossed (62 → 66)")
    expect(page.question).to_contain_text("Blue has 4 crosses, worth 10; the sheet says 6.")
    page.tap("Yes")
    page.tap(page.tab.get_by_text("Help to make sheetscan read better"))
    with zipfile.ZipFile(page.download("Save this sheet as a case")) as case:
        assert json.loads(case.read("truth.json"))["total"] == 66
        picture = case.read("sheet.jpg")
    assert sheetscan.scan(picture)[0].score.total == 62
    pixels = np.asarray(Image.open(io.BytesIO(picture)))
    red, _, blue = pixels[: len(pixels) // 4].mean((0, 1))
    assert red > blue + 10  # the top row


def test_it_can_be_added_to_the_home_screen(page, host):
    page.tab.goto(host.address)
    expect(page.last_change).to_have_text("Ready, also without a network.", timeout=LONG)
    session = page.tab.context.new_cdp_session(page.tab)
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}  # as a test's profile is
    found = session.send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], host.address)
    for icon in json.loads(found["data"])["icons"]:
        picture = Image.open(io.BytesIO(page.tab.request.get(host.address + icon["src"]).body()))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]


def test_emptied_caches_are_filled_again(page, host):
    page.tab.goto(host.address)
    expect(page.last_change).to_have_text("Ready, also without a network.", timeout=LONG)
    scripts = [address for address in page.tab.evaluate(_STORED) if address.endswith(".js")]
    page.tab.evaluate("async () => caches.delete((await caches.keys())[0])")
    page.tab.reload()
    page.add(PHOTO, 1)
    stored = page.tab.evaluate(_STORED)
    assert scripts and set(scripts) <= set(stored)
    assert sum("/parts/" in address for address in stored) == len([*SITE.glob("parts/*")])


def test_a_spoilt_download_is_not_kept_and_costs_no_photo(page, host, site):
    (weights,) = site.glob("parts/weights-*")
    whole = weights.read_bytes()
    weights.write_text("<h1>Log in to the hotel's network</h1>")
    page.tab.goto(host.address)
    expect(page.alerts).to_contain_text("The reader could not be loaded")
    page.choose(PHOTO)
    expect(page.tab.locator(".transfer")).to_contain_text("The reader could not be loaded")
    expect(page.alerts).to_have_count(1)
    mend(weights, whole)
    page.tap("Try again")
    expect(page.winner).to_have_text("Sheet 1 scores 62", timeout=LONG)
    expect(page.alerts).to_have_count(0)


def test_the_progress_bar_does_not_count_a_spoilt_download(page, host, site):
    (weights,) = site.glob("parts/weights-*")
    routes = []
    page.tab.route("**/parts/weights-*", lambda route: routes.append(route))
    page.tab.goto(host.address)
    page.tab.wait_for_function("document.querySelector('progress')?.value > 0.5")
    with page.tab.expect_request("**/parts/weights-*"):
        routes[0].fulfill(body=bytes(weights.stat().st_size))
    page.choose(PHOTO)
    expect(page.tab.locator(".transfer")).to_contain_text("Waiting to be read")
    assert progress_shown(page) < WITHOUT_THE_WEIGHTS
    routes[1].continue_()
    expect(page.winner).to_have_text("Sheet 1 scores 62", timeout=LONG)


def test_an_update_keeps_the_history_and_fetches_only_what_changed(
    page, host, site, tmp_path, monkeypatch
):
    page.tab.goto(host.address)
    page.add(PHOTO, 1)
    page.name("Anna")
    wait_until_stored(page)

    static = shutil.copytree(build._STATIC, tmp_path / "static")
    words = static / "shared" / "languages" / "en.js"
    words.write_bytes(words.read_bytes().replace(b"${name} scores", b"${name} has got"))
    parts = {path.name.rpartition("-")[0]: path.read_bytes() for path in site.glob("parts/*")}
    monkeypatch.setattr(build, "_STATIC", static)
    monkeypatch.setattr(build, "_parts", lambda: parts)
    earlier = app_folder(site).name
    build.build(site)
    host.asked.clear()
    page.tab.evaluate(_UPDATED)
    assert host.asked and not any("/parts/" in path for path in host.asked)

    host.stop()
    page.tab.reload()
    expect(page.winner).to_have_text("Anna has got 62")
    page.add(SECOND_PHOTO, 2)
    assert not any(earlier in address for address in page.tab.evaluate(_STORED))


def test_a_half_uploaded_file_is_said_and_never_kept(page, host, site):
    icon = app_folder(site) / "icon-512.png"
    whole = icon.read_bytes()
    icon.write_bytes(whole[:100])
    page.tab.goto(host.address)
    expect(page.alerts).to_contain_text("could not be stored for use without", timeout=LONG)
    mend(icon, whole)
    page.tab.reload()
    expect(page.last_change).to_have_text("Ready, also without a network.", timeout=LONG)


def test_damaged_files_in_the_cache_are_fetched_again(page, host):
    page.tab.goto(host.address)
    expect(page.last_change).to_have_text("Ready, also without a network.", timeout=LONG)
    page.tab.evaluate("""async () => {
        const cache = await caches.open((await caches.keys())[0]);
        for (const { url } of await cache.keys()) {
            if (/weights-|worker_scorer/.test(url)) await cache.put(url, new Response("half"));
        }
    }""")
    page.tab.reload()
    page.add(PHOTO, 1)


def test_an_iphone_starts_without_wasm_gc(browser, host):
    agent = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15"
    noted = """
        for (const name of ["Module", "compile"]) {
            const note = (bytes) => bytes.byteLength < 400 && self.small.push(bytes.includes(0xfb));
            WebAssembly[name] = new Proxy(WebAssembly[name], {
                apply: (target, _, [bytes]) => (note(bytes), target(bytes)),
                construct: (target, [bytes]) => (note(bytes), new target(bytes)),
            });
        }
        self.small = [];
    """  # 0xfb begins each instruction of wasm-gc
    script = (app_folder() / "runtimes/pyodide.js").read_text("utf-8")
    uses = []
    for options in ({}, {"user_agent": agent}):
        with phone(browser, service_workers="block", **options) as tab:
            tab.context.route(
                "**/runtimes/pyodide.js",
                lambda route: route.fulfill(body=noted + script, content_type="text/javascript"),
            )
            tab.goto(host.address)
            TablePage(tab).add(PHOTO, 1)
            uses.append(tab.workers[0].evaluate("small.filter(Boolean).length"))
    assert (uses[0] > 0, uses[1]) == (True, 0)
