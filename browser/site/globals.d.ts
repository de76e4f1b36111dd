// What browser/build.py adds to the site.

declare const RELEASE: { page: string; files: Record<string, string> };

declare module "*/runtimes/pyodide.js";
declare module "*/runtimes/onnxruntime.js";
declare module "*/runtimes/zxing/reader/index.js";
declare module "*/runtimes/jpeg.js";
