// browser/build.py writes built.js.
declare const built: {
  /** The large files, compressed with gzip, by their paths from the site's root. */
  parts: Record<string, { path: string; bytes: number; hash: string; unpacked: number }>;
  setup: import("./table/types.js").Setup;
  /** The head of its package index. */
  pyodide: object;
};
export default built;
