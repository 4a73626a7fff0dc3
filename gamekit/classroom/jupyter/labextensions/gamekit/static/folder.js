// A pupil's folder, through JupyterLab's own interface to files. docs/teacher/site.md describes the notes.

import { bytesOf, fingerprint, folderOf, isNotebook, jsonBytes, jsonIn, modelOf, notebookIn } from "./content.js";

export const NOTES = ".gamekit-work.json";
export const VERSION = 1;
export const RECORD = ".gamekit-progress.json";
const LONGEST_HISTORY = 50;
const KERNEL = { name: "python3", display_name: "Python 3", language: "python" };
// At the top, a hidden name is a server's own setting. The last two are a kernel's lock and its drafts.
const CLUTTER = /^\.|(^|\/)(__MACOSX|__pycache__|\.ipynb_checkpoints|\.git|\.venv|\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*|[^/]*\.crswap|\.gamekit-progress\.lock|\.gamekit-[\da-f]{16})(\/|$)/;

export const isClutter = (path) => CLUTTER.test(path);

// Anyone may have edited them, and without them the worst that happens is that two copies are kept.
export function notesIn(bytes) {
  const { version, pupil, originals, history } = (bytes && jsonIn(bytes)) ?? {};
  const lists = Object.entries(history ?? {}).filter(([, list]) => Array.isArray(list));
  return { version, pupil: typeof pupil === "string" ? pupil : "", originals: { ...originals }, history: new Map(lists) };
}

export class PupilFolder {
  // `originals` are the fingerprints of the lessons' own files. `others` lie at the top, and are no pupil's.
  constructor(contents, originals, others = []) {
    Object.assign(this, { contents, originals, others });
  }

  // Null if there is none.
  async get(path, options) {
    try {
      return await this.contents.get(path, options);
    } catch (error) {
      if (error.response?.status === 404) return null;
      throw error;
    }
  }

  async read(path) {
    const model = await this.get(path, { content: true, type: "file" });
    return model && { path, bytes: bytesOf(model), time: new Date(model.last_modified) };
  }

  // As `read`, but a notebook names the kernel that `gamekit lab` has.
  async readToTakeAlong(path) {
    const file = await this.read(path);
    const notebook = file && isNotebook(path) ? notebookIn(file.bytes) : null;
    if (!notebook?.metadata.kernelspec || notebook.metadata.kernelspec.name === KERNEL.name) return file;
    return { ...file, bytes: jsonBytes({ ...notebook, metadata: { ...notebook.metadata, kernelspec: KERNEL } }) };
  }

  async write(path, bytes) {
    await this.#makeFolder(folderOf(path));
    await this.contents.save(path, modelOf(path, bytes));
  }

  async #makeFolder(path) {
    if (!path || (await this.get(path, { content: false }))) return;
    await this.#makeFolder(folderOf(path));
    await this.contents.save(path, { type: "directory", format: "json" });
  }

  // Of every file, by its path.
  async fingerprints(folder = "") {
    const found = new Map();
    const add = async ({ path, type }) => {
      if (isClutter(path) || this.others.includes(path)) return;
      if (type === "directory") (await this.fingerprints(path)).forEach((print, inner) => found.set(inner, print));
      else found.set(path, fingerprint(path, (await this.read(path)).bytes));
    };
    await Promise.all((await this.contents.get(folder, { content: true })).content.map(add));
    return found;
  }

  // The fingerprint that each of the lessons' files had when the pupil began on it.
  async origins() {
    return this.originals;
  }

  async setOrigin() {}

  // For each file, the fingerprints with which it has left this folder or come into it, the latest last.
  async history() {
    return notesIn((await this.read(NOTES))?.bytes).history;
  }

  // `passed` maps paths to more of those. A fingerprint in `replaced` was only a step on the way.
  async extendHistory(passed, replaced = new Map()) {
    const history = await this.history();
    const before = JSON.stringify([...history]);
    for (const [path, prints] of passed) {
      const earlier = (history.get(path) ?? []).filter((print) => !prints.includes(print) && print !== replaced.get(path));
      if (prints.at(-1) !== this.originals[path]) history.set(path, [...earlier, ...prints].slice(-LONGEST_HISTORY));
    }
    if (JSON.stringify([...history]) === before) return;
    await this.write(NOTES, jsonBytes({ version: VERSION, history: Object.fromEntries(history) }));
  }

  async notesToTakeAlong(pupil) {
    const history = Object.fromEntries(await this.history());
    return { path: NOTES, bytes: jsonBytes({ version: VERSION, pupil, originals: await this.origins(), history }), time: new Date() };
  }
}
