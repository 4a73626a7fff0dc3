// A file as bytes, as one of Jupyter's models, and as a fingerprint.

import { crc32 } from "./zip.js";

export const isNotebook = (path) => path.endsWith(".ipynb");
export const folderOf = (path) => path.split("/").slice(0, -1).join("/");
export const nameOf = (path) => path.split("/").at(-1);
export const jsonBytes = (value) => new TextEncoder().encode(`${JSON.stringify(value, null, 1)}\n`);

export function jsonIn(bytes) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

export function notebookIn(bytes) {
  const found = jsonIn(bytes);
  return Array.isArray(found?.cells) && found.cells.every((cell) => cell?.cell_type) ? { ...found, metadata: found.metadata ?? {} } : null;
}

export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

export function bytesOf({ format, content }) {
  if (format === "base64") return fromBase64(content);
  return format === "json" ? jsonBytes(content) : new TextEncoder().encode(content);
}

export function modelOf(path, bytes) {
  const notebook = isNotebook(path) && notebookIn(bytes);
  if (notebook) return { type: "notebook", format: "json", content: notebook };
  let letters = "";
  for (let start = 0; start < bytes.length; start += 8192) letters += String.fromCharCode(...bytes.subarray(start, start + 8192));
  return { type: "file", format: "base64", content: btoa(letters) };
}

// Running a notebook does not change it. `fingerprint` in display/my_work.py gives the same.
// It is no SHA, since a page on plain http has none.
export function fingerprint(path, bytes) {
  const cells = isNotebook(path) && notebookIn(bytes)?.cells.map((cell) => [cell.cell_type, [cell.source].flat().join("").replace(/\r\n?/g, "\n")]);
  const counted = cells ? new TextEncoder().encode(cells.filter(([, source]) => source).flat().join("\0")) : bytes;
  return `${counted.length}-${crc32(counted)}`;
}
