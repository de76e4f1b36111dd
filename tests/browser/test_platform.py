"""Both sides of `vision/platform` pass the checks of tests/platform_contract.py."""

import ast
import base64
import pickle
from pathlib import Path

import platform_contract
import pytest
from browsing import chromium, phone
from built_site import SITE, app_folder, needs_site
from conftest import SAMPLES
from PIL import Image
from PIL.ImageFilter import GaussianBlur

import sheetscan
from browser.driving import hosting
from sheetscan.vision.platform import networks
from training.synth.staged import marked_paper, signed, snapshot

PLATFORM = Path(networks.__file__).parent
ONLY_FOR_BATCHES = "use_one_thread"

# The app's own Python, in a worker that runs whatever it is sent.
_START = """(reader) => {
    const script = `
        import { downloadParts } from "${reader}/download.js";
        import { startPython } from "${reader}/python.js";
        const started = downloadParts(() => {}).then((parts) => startPython(parts, () => {}));
        onmessage = ({ data }) => started
            .then((python) => void python.runPython(data))
            .then(() => postMessage(null), (error) => postMessage(String(error)));`;
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    self.python = new Worker(address, { type: "module" });
}"""
_RUN = """(code) => new Promise((resolve, reject) => {
    python.onmessage = ({ data }) => resolve(data);
    python.onerror = reject;
    python.postMessage(code);
})"""
# The 8-bit layers agree to the bit. Only the last ones, in floats, add up in another order.
_REPEAT = """
import base64, pickle
from sheetscan.vision.platform import networks
name, inputs, outputs = pickle.loads(base64.b64decode(pickled))
for output, expected in zip(networks.run(name, **inputs), outputs, strict=True):
    assert (output.shape, output.dtype) == (expected.shape, expected.dtype), name
    errors = np.abs(output - expected) / np.ptp(expected if expected.size > 1 else outputs[0])
    assert errors.max() < 1e-4, (name, errors.max())
"""

each_check = pytest.mark.parametrize("check", platform_contract.CHECKS)


@pytest.fixture(scope="module")
def in_browser():
    """Runs Python there, and fails with its traceback."""
    with chromium() as browser, hosting(SITE) as host, phone(browser) as tab:

        def run(code):
            if failure := tab.evaluate(_RUN, code):
                pytest.fail(failure, pytrace=False)

        tab.goto(f"{host.address}manifest.json")
        tab.evaluate(_START, f"{host.address}{app_folder().name}/reader")
        run(Path(platform_contract.__file__).read_text(encoding="utf-8"))
        assert "AssertionError" in tab.evaluate(_RUN, "assert False")
        yield run


@each_check
def test_the_native_side(check):
    platform_contract.CHECKS[check]()


@needs_site
@each_check
def test_the_browsers_side(check, in_browser):
    in_browser(f"CHECKS[{check!r}]()")


@needs_site
def test_every_network_says_in_the_browser_what_it_says_natively(in_browser, monkeypatch):
    runs, run = {}, networks.run

    def recording(name, **inputs):
        runs.setdefault(name, pickle.dumps((name, inputs, run(name, **inputs))))
        return run(name, **inputs)

    monkeypatch.setattr(networks, "run", recording)
    for blur in range(7):  # only an unsure box needs them all
        sheetscan.scan(Image.open(SAMPLES / "finished.jpg").filter(GaussianBlur(blur)))
    sheetscan.scan(snapshot(signed(marked_paper([]), "Dario")), players=["Dario"])
    assert set(runs) == {path.stem for path in networks.WEIGHTS.glob("*.onnx")}
    for pickled in runs.values():
        in_browser(f"pickled = {base64.b64encode(pickled)}{_REPEAT}")


def _functions(folder):
    return {
        (module.name, node.name, ast.unparse(node.args))
        for module in folder.glob("*.py")
        for node in ast.parse(module.read_text(encoding="utf-8")).body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith(("_", ONLY_FOR_BATCHES))
    }


def test_both_sides_offer_the_same_functions():
    assert _functions(PLATFORM / "browser") == _functions(PLATFORM) != set()
