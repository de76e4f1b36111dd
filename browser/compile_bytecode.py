"""Runs in Pyodide at build time: turns the sources in ZIP files into bytecode."""

import marshal
import re
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_NEVER_IMPORTED = re.compile(
    r"/tests/|\.dist-info/|\.(pyi|pxd|h|a|ini|pc)$|/$"
    r"|^numpy/(f2py|testing|_pyinstaller|random/_examples)/"
    r"|^(xml|xmlrpc|http|wsgiref|unittest|sqlite3)/|^(pdb|pydoc|doctest|mailbox|imaplib)\.py"
)
_NO_SOURCE_STAMP = bytes(12)


def compile_archive(source: Path, target: Path) -> None:
    with zipfile.ZipFile(source) as sources, zipfile.ZipFile(target, "w") as compiled:
        for name in sources.namelist():
            if _NEVER_IMPORTED.search(name):
                continue
            data = sources.read(name)
            if name.endswith(".py"):
                # Docstrings and asserts go, except sheetscan's and Pyodide's, which reads its own.
                own = name.startswith(("pyodide/", "_pyodide/", "sheetscan/"))
                code = compile(data, name, "exec", dont_inherit=True, optimize=0 if own else 2)
                name, data = f"{name}c", MAGIC_NUMBER + _NO_SOURCE_STAMP + marshal.dumps(code)
            compiled.writestr(zipfile.ZipInfo(name), data)


if __name__ == "__main__":
    for path in Path().glob("*.sources"):
        compile_archive(path, path.with_suffix(".compiled"))
