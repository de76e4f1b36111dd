"""The Python that the worker runs, as ZIP files: the standard library, NumPy and sheetscan."""

import hashlib
import io
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from browser.runtimes import CACHE, NUMPY, PYODIDE, run

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent / "sheetscan"
_PLATFORM = _PACKAGE / "vision" / "platform"
_UNUSED = (
    *(_PACKAGE / name for name in ("cli", "tournament", "web/static")),
    _PLATFORM / "browser",
)
_COMPILER = ("compile_bytecode.js", "compile_bytecode.py")


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Without times, so that the same files give the same bytes. The site compresses it whole."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return data.getvalue()


def _sources() -> dict[str, Path]:
    """Whatever the package holds, with the browser's side of the platform for the native one."""
    root = _PACKAGE.parent
    sources = {
        path.relative_to(root).as_posix(): path
        for path in (*_PACKAGE.rglob("[!.]*"), *root.glob("templates/*.json"))
        if path.is_file() and path.suffix not in (".onnx", ".pyc")
        if not any(map(path.is_relative_to, _UNUSED))
    }
    for module in _PLATFORM.glob("browser/[!_]*.py"):
        sources[(_PLATFORM / module.name).relative_to(root).as_posix()] = module
    return sources | {"worker_calls.py": _HERE / "worker_calls.py"}


def code() -> bytes:
    return _compiled(zipped({name: path.read_bytes() for name, path in _sources().items()}))[0]


def weights() -> bytes:
    """Apart from the code, so that an update of one does not fetch the other again."""
    return zipped({path.stem: path.read_bytes() for path in _PLATFORM.glob("weights/*.onnx")})


def libraries() -> list[bytes]:
    """The standard library and NumPy. They are compiled once, and kept."""
    recipe = b"".join((_HERE / name).read_bytes() for name in _COMPILER)
    key = hashlib.sha256(recipe + f"{PYODIDE}{NUMPY}".encode()).hexdigest()[:12]
    kept = [CACHE / f"{name}-{key}.zip" for name in ("library", "numpy")]
    if not all(path.exists() for path in kept):
        sources = PYODIDE.file("python_stdlib.zip"), NUMPY.archive().read_bytes()
        for path, data in zip(kept, _compiled(*sources), strict=True):
            path.with_suffix(".part").write_bytes(data)
            path.with_suffix(".part").replace(path)
    return [path.read_bytes() for path in kept]


def _compiled(*archives: bytes) -> list[bytes]:
    """As bytecode, which a phone need not compile at each start. Only Pyodide can make that."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sources = {f"{n}.sources": data for n, data in enumerate(archives)}
        for name, data in (PYODIDE.files() | sources).items():
            (folder / name).write_bytes(data)
        shutil.copy(_HERE / _COMPILER[1], folder)
        run("node", _HERE / _COMPILER[0], folder, folder=folder)
        return [(folder / name).with_suffix(".compiled").read_bytes() for name in sources]
