// Files to and from the device.

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));

/** @param {File} file */
export function download(file) {
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A file field that is no part of what is drawn, so that no redraw can take it away while the
 * camera is open.
 * @param {string} id
 * @param {(files: File[]) => void} onFiles
 */
export function fileField(id, onFiles) {
  const field = Object.assign(document.createElement("input"), { id, type: "file", hidden: true });
  field.onchange = () => {
    const files = [...(field.files ?? [])];
    field.value = "";
    if (files.length) onFiles(files);
  };
  return document.body.appendChild(field);
}
