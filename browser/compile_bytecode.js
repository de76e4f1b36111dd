// node compile_bytecode.js FOLDER: runs FOLDER/compile_bytecode.py in the Pyodide that lies there.

/** @type {any} */
const { process } = globalThis;
const folder = process.argv[2];
const { pathToFileURL } = await import(String("node:url"));
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/work", folder);
pyodide.runPython(`
import os, runpy
os.chdir("/work")
runpy.run_path("compile_bytecode.py", run_name="__main__")
`);

export {};
