// Reads what a pupil opens, and finds each file's place. Nothing here writes, so a refusal changes nothing.
// An arrival has `files`, which maps paths in the pupil's folder to bytes, and the `notes` that came with them.

import { folderOf, fromBase64, isNotebook, jsonBytes, nameOf, notebookIn } from "./content.js";
import { NOTES, VERSION, isClutter, notesIn } from "./folder.js";
import { UserError, refuseIfLarge } from "./errors.js";
import { entriesOf } from "./zip.js";

const NOTEBOOKS = "notebooks";
// As in export/hand_ins.py.
const [HAND_IN, HAND_IN_VERSION] = ["gamekit_hand_in", 1];

export async function arrivalIn(file, folder) {
  refuseIfLarge([file.size]);
  const buffer = await file.arrayBuffer();
  const bytes = new Uint8Array(buffer);
  const isZip = String.fromCharCode(...bytes.subarray(0, 2)) === "PK";
  return isZip ? arrivalInZip(entriesOf(buffer), folder) : arrivalInNotebook(file.name, bytes, folder);
}

// `path`, as seen from the folder `from`. macOS writes ó as two characters.
function resolved(path, from = "") {
  const parts = from ? from.split("/") : [];
  for (const part of path.normalize().split(/[/\\]/)) {
    if (/^([/\\]|[a-z]:)/i.test(path) || (part === ".." && !(from && parts.pop()))) throw new UserError("leaves", { name: path });
    if (!["", ".", ".."].includes(part)) parts.push(part);
  }
  return parts.join("/");
}

async function arrivalInZip(all, folder) {
  refuseIfLarge(all.map(({ size }) => size));
  const entries = all
    .map((entry) => ({ ...entry, path: resolved(entry.path), isFolder: /[/\\]$/.test(entry.path) }))
    .filter(({ path, isFolder }) => !isFolder && (nameOf(path) === NOTES || !isClutter(`top/${path}`)));
  // A folder that was zipped by hand has its own name before every path.
  const tops = entries.map(({ path }) => path.match(/^(.*?\/)??(notebooks\/|\.gamekit-work\.json$)/)).filter(Boolean);
  const [top] = tops.map(([, before = ""]) => before).sort((one, other) => one.length - other.length);
  if (top !== undefined) {
    if (tops.some(({ input }) => !input.startsWith(top))) throw new UserError("several");
    return arrivalInFolder(entries.map((entry) => ({ ...entry, path: entry.path.replace(top, "") })));
  }
  const notebooks = entries.filter(({ path }) => isNotebook(path));
  if (!notebooks.length) throw new UserError("no_work");
  // Loose notebooks, and the files that lie beside them.
  const arrival = { files: new Map(), notes: notesIn() };
  const [beside] = notebooks.map(({ path }) => path.slice(0, -nameOf(path).length)).sort();
  for (const { path, read } of entries) {
    const own = `${NOTEBOOKS}/${path.startsWith(beside) ? path.slice(beside.length) : path}`;
    const found = isNotebook(path) ? (await arrivalInNotebook(nameOf(path), await read(), folder)).files : [[own, await read()]];
    for (const [place, bytes] of found) addOnce(arrival.files, place, bytes);
  }
  return arrival;
}

// Each entry has a `path` from the top of the folder, and `read`.
export async function arrivalInFolder(entries) {
  const notes = notesIn(await entries.find(({ path }) => path === NOTES)?.read());
  if (notes.version > VERSION) throw new UserError("newer");
  const files = new Map();
  for (const { path, read } of entries) if (!isClutter(path)) addOnce(files, path, await read());
  return { files, notes };
}

function addOnce(files, path, bytes) {
  if (files.has(path) && String(files.get(path)) !== String(bytes)) throw new UserError("twice", { name: nameOf(path) });
  files.set(path, bytes);
}

async function arrivalInNotebook(name, bytes, folder) {
  const notebook = notebookIn(bytes);
  if (!notebook) throw new UserError(/\.(ipynb|zip)/i.test(name) ? "damaged" : "no_work");
  const { [HAND_IN]: handIn, ...metadata } = notebook.metadata;
  if (handIn?.version > HAND_IN_VERSION) throw new UserError("newer");
  const here = await folder.fingerprints();
  const place = await placeOf(notebook, nameOf(resolved(String(handIn?.notebook ?? name))), !!handIn, here, folder);
  const files = new Map([[place, jsonBytes({ ...notebook, metadata })]]);
  for (const [known, text] of Object.entries(handIn?.files ?? {})) {
    // As `find` in places.py: the notebook's folder, and then those above it.
    const places = [resolved(known, folderOf(place))];
    for (let above = folderOf(folderOf(place)); above && !known.includes("../../"); above = folderOf(above)) places.push(resolved(known, above));
    let content;
    try {
      content = fromBase64(text);
    } catch {
      throw new UserError("damaged");
    }
    if (!isClutter(places[0])) files.set(places.find((each) => here.has(each)) ?? places[0], content);
  }
  return { files, notes: notesIn(jsonBytes({ pupil: handIn?.pupil })) };
}

// A lesson is known by its cells' ids and its language, since a download may have any name.
async function placeOf(notebook, download, isTrueName, here, folder) {
  const name = `${download.replace(/\.ipynb.*$|\.(json|txt)$/i, "").replace(/ ?\(\d+\)$/, "").replace(/^\.+/, "")}.ipynb`;
  // The site's File > Download puts the whole path in the name.
  const isNamed = (path) => [nameOf(path), path.replaceAll("/", "_")].includes(name);
  const own = [...here.keys()].find((path) => !folder.originals[path] && isNamed(path));
  if (own) return own;
  const ids = new Set(notebook.cells.map(({ id }) => id));
  const languageOf = ({ metadata }) => metadata.gamekit?.language;
  let best = { likeness: 0 };
  for (const path of Object.keys(folder.originals).filter((each) => isNotebook(each) && here.has(each))) {
    const lesson = notebookIn((await folder.read(path)).bytes);
    if (!lesson || languageOf(lesson) !== languageOf(notebook) || (isTrueName && !isNamed(path))) continue;
    const shared = lesson.cells.filter(({ id }) => id && ids.has(id)).length;
    const likeness = shared / (ids.size + lesson.cells.length - shared);
    if (shared > Math.min(ids.size, lesson.cells.length) / 2 && likeness > best.likeness) best = { likeness, path };
  }
  const folders = [...new Set([...here.keys()].map(folderOf))].sort().reverse();
  const from = folders.find((each) => each && name.startsWith(`${each.replaceAll("/", "_")}_`));
  return best.path ?? (from ? `${from}/${name.slice(from.length + 1)}` : `${NOTEBOOKS}/${name}`);
}
