"""python -m browser.build DIR: writes the browser app, a static site for any host and sub-path.

All but four files have their content's hash in their path. So no cache can mix two releases, and
an update fetches only what has changed.
"""

import argparse
import base64
import gzip
import hashlib
import json
import shutil
import sys
from pathlib import Path

from browser import archives
from browser.icons import icon
from browser.licences import licences
from browser.runtimes import JPEG_JS, ONNX_RUNTIME, PYODIDE, ZXING, BuildError
from sheetscan.web.scorer.games import call

Files = dict[str, bytes]

_SITE = Path(__file__).with_name("site")
_STATIC = Path(__file__).parent.parent / "sheetscan" / "web" / "static"
_SERVICE_WORKER = "service_worker.js"
_RELEASE = "const RELEASE = "
_AT_THE_ROOT = ("index.html", "manifest.json", _SERVICE_WORKER)
_ONLY_WITH_A_SERVER = ("table/index.html", "table/main.js", "table/server_scorer.js")
_ICON_SIDES = (180, 192, 512)
# Pyodide's two uses of wasm-gc, which crashes iOS 18 (its issues 5428 and 5670). Where they return
# 0, it takes its own fallbacks. An iPad calls itself a Mac, and a worker cannot tell the two apart.
_TRAMPOLINE = "function getPyEMTrampolinePtr(){"
_MARKER = "async function(){try{let e=await WebAssembly.compile("
_NOT_ON_APPLE = "if(/iPhone|iPad|iPod|Macintosh/.test(globalThis.navigator?.userAgent))return 0;"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _integrity(data: bytes) -> str:
    return base64.b64encode(hashlib.sha256(data).digest()).decode()


def _replaced(text: bytes, old: str, new: str) -> bytes:
    if old.encode() not in text:
        raise BuildError(f"{old!r} is no longer in the file that the build has to change.")
    return text.replace(old.encode(), new.encode())


def _parts() -> Files:
    """The large files. They are compressed here, because not every host would do it."""
    library, numpy = archives.libraries()
    parts = {
        "python": PYODIDE.file("pyodide.asm.wasm"),
        "python-script": _replaced(
            PYODIDE.file("pyodide.asm.mjs"), _TRAMPOLINE, _TRAMPOLINE + _NOT_ON_APPLE
        ),
        "library": library,
        "numpy": numpy,
        "onnxruntime": ONNX_RUNTIME.file("dist/ort-wasm-simd-threaded.wasm"),
        "zxing": ZXING.file("dist/reader/zxing_reader.wasm"),
        "sheetscan": archives.code(),
        "weights": archives.weights(),
    }
    return {name: gzip.compress(data, mtime=0) for name, data in parts.items()}


def _runtime_scripts() -> Files:
    """Named .js, since not every host knows .mjs for a script."""
    onnx = ONNX_RUNTIME.file("dist/ort-wasm-simd-threaded.mjs")
    return {
        "pyodide.js": _replaced(
            PYODIDE.file("pyodide.mjs"), _MARKER, _MARKER.replace("{", "{" + _NOT_ON_APPLE, 1)
        ),
        # iOS refuses to reserve 4 GB. These are pages of 64 KB, so 512 MB.
        "onnxruntime.js": _replaced(onnx, "maximum:65536", "maximum:8192"),
        "zxing/reader/index.js": ZXING.file("dist/es/reader/index.js"),
        "zxing/share.js": ZXING.file("dist/es/share.js"),
        "jpeg.js": JPEG_JS.file("lib/encoder.js") + b"\nexport default encode;\n",
    }


def _app(settings: object) -> Files:
    sources = {
        path.relative_to(root).as_posix(): path
        for root, pattern in ((_STATIC, "shared/**/*"), (_STATIC, "table/**/*"), (_SITE, "**/*"))
        for path in root.glob(pattern)
        if path.is_file() and path.suffix != ".ts"
    }
    left_out = (*_AT_THE_ROOT, *_ONLY_WITH_A_SERVER)
    return {
        **{name: path.read_bytes() for name, path in sources.items() if name not in left_out},
        **{f"runtimes/{name}": script for name, script in _runtime_scripts().items()},
        **{f"icon-{side}.png": icon(side) for side in _ICON_SIDES},
        "built.js": f"export default {json.dumps(settings)};\n".encode(),
    }


def _site(parts: Files) -> Files:
    lasting, listed = {}, {}
    for name, packed in parts.items():
        path = f"parts/{name}-{_digest(packed)}.bin"
        lasting[path] = packed
        listed[name] = {
            "path": path,
            "bytes": len(packed),
            "hash": _integrity(packed),
            "unpacked": len(gzip.decompress(packed)),
        }
    app = _app(
        {
            "parts": listed,
            "setup": call("setup", {}),
            "pyodide": json.loads(PYODIDE.file("pyodide-lock.json"))["info"],
        }
    )
    folder = f"app-{_digest(archives.zipped(app))}"
    lasting |= {f"{folder}/{name}": data for name, data in app.items()}
    page, manifest, worker = ((_SITE / name).read_bytes() for name in _AT_THE_ROOT)
    page = _replaced(page, "APP/", f"{folder}/")
    hashes = {path: _integrity(lasting[path]) for path in sorted(lasting)}
    release = json.dumps({"page": page.decode(), "files": hashes})
    return lasting | {
        "licences.txt": licences(),
        "manifest.json": _replaced(manifest, "APP/", f"{folder}/"),
        _SERVICE_WORKER: f"{_RELEASE}{release};\n".encode() + worker,
        "index.html": page,
    }


def _holds_a_build(folder: Path) -> bool:
    worker = folder / _SERVICE_WORKER
    return worker.is_file() and worker.read_bytes().startswith(f'{_RELEASE}{{"page"'.encode())


def build(folder: Path) -> int:
    """Replaces an earlier build, and nothing else. Returns the site's size in bytes."""
    if folder.is_file():
        raise BuildError(f"{folder} is a file. Name an empty folder.")
    if any(folder.glob("[!.]*")) and not _holds_a_build(folder):
        raise BuildError(f"{folder} holds other files. Name an empty folder, or an earlier build.")
    files = _site(_parts())
    for earlier in (*folder.glob("app-" + "[0-9a-f]" * 12), *folder.glob("parts")):
        shutil.rmtree(earlier)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return sum(map(len, files.values()))


def main() -> int:
    parser = argparse.ArgumentParser("python -m browser.build", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
    folder = parser.parse_args().folder
    try:
        size = build(folder)
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"Wrote {size / 1e6:.1f} MB to {folder}. Serve it over HTTPS, or on localhost.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
