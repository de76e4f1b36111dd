"""The licences of everything on the site, as one text."""

import json
from importlib.resources import files
from pathlib import Path

from browser.runtimes import JPEG_JS, LICENCE_TEXTS, NUMPY, ONNX_RUNTIME, PYODIDE, ZXING

_OWN = Path(__file__).parent.parent / "LICENSE"


def licences() -> bytes:
    """The npm packages of Pyodide and ONNX Runtime lack theirs, so those come from others."""
    names = {name: f"licenses/{name}.json" for name in ("MPL-2.0", "Python-2.0.1", "Apache-2.0")}
    listed = LICENCE_TEXTS.files(*names.values())
    standard = {name: json.loads(listed[path])["licenseText"] for name, path in names.items()}
    numpy = (text for name, text in NUMPY.files().items() if ".dist-info/licenses/" in name)
    onnx = (files("onnxruntime") / name for name in ("LICENSE", "ThirdPartyNotices.txt"))
    sections = {
        "sheetscan": _OWN.read_text(encoding="utf-8"),
        f"Pyodide {PYODIDE.version}; its source is at github.com/pyodide/pyodide": standard[
            "MPL-2.0"
        ],
        "Python, in Pyodide; its library is compiled to bytecode": standard["Python-2.0.1"],
        f"NumPy {NUMPY.version}": b"\n\n".join(numpy).decode(),
        f"ONNX Runtime Web {ONNX_RUNTIME.version}": "\n\n".join(f.read_text("utf-8") for f in onnx),
        f"zxing-wasm {ZXING.version}": ZXING.file("LICENSE").decode(),
        "zxing-cpp, in zxing-wasm": standard["Apache-2.0"],
        f"jpeg-js {JPEG_JS.version}; Adobe's notice heads its file": JPEG_JS.file(
            "LICENSE"
        ).decode(),
    }
    text = "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{body}" for title, body in sections.items())
    return text.encode("utf-8-sig")  # static hosts state no character set
