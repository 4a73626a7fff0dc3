// The lessons' files as the site has them. shipping.py packs them, so that one fetch brings all but the largest.

import { folderOf, jsonIn, nameOf } from "./content.js";
import { button, filled, make, showDialog } from "./elements.js";
import { config, texts } from "./settings.js";
import { entriesOf } from "./zip.js";

const INDEX = ".index.json";

export class NotFetched extends Error {}

class Shipped {
  #packed;
  #folders = new Map();

  // `fingerprints` are by path, and begin with a length.
  constructor(entries, fingerprints, time) {
    this.#packed = new Map(entries.map((entry) => [entry.path, entry]));
    this.fingerprints = Object.assign(Object.create(null), fingerprints);
    const add = (path, details) => {
      const folder = folderOf(path);
      if (folder && !this.#folders.has(folder)) add(folder, { type: "directory" });
      const model = { name: nameOf(path), path, created: time, last_modified: time, writable: true, format: null, content: null, mimetype: "" };
      this.#folders.set(folder, this.listing(folder).set(model.name, { ...model, ...details }));
    };
    for (const [path, origin] of Object.entries(fingerprints)) {
      // JupyterLite copies a model's fields when it first stores the file, and so `origin` stays with it.
      add(path, { type: path.endsWith(".ipynb") ? "notebook" : "file", size: this.#packed.get(path)?.size ?? parseInt(origin), origin });
    }
  }

  // Models, by name.
  listing(folder) {
    return this.#folders.get(folder) ?? new Map();
  }

  async read(path) {
    if (this.#packed.has(path)) return this.#packed.get(path).read();
    const address = `${config.baseUrl}files/${path.split("/").map(encodeURIComponent).join("/")}`;
    const response = await fetch(address, { cache: "no-cache" }).catch(() => null);
    const isPage = response?.headers.get("Content-Type")?.includes("text/html") && !/\.html?$/.test(path);
    const content = response?.ok && !isPage && (await response.arrayBuffer().catch(() => null));
    if (!content) throw new NotFetched(filled(texts.not_fetched, { name: path }));
    return new Uint8Array(content);
  }
}

export async function fetchShipped() {
  for (;;) {
    try {
      const response = await fetch(`${config.baseUrl}lessons.zip`, { cache: "no-cache" });
      const entries = entriesOf(await response.arrayBuffer());
      const fingerprints = jsonIn(await entries.find(({ path }) => path === INDEX).read());
      // JupyterLab notices a save in another tab only if that is later than this.
      const time = Math.min(Date.parse(response.headers.get("Last-Modified")) || Infinity, Date.now() - 60_000);
      return new Shipped(entries, fingerprints, new Date(time).toISOString());
    } catch {
      const dialog = showDialog(texts.opening, make("p", {}, texts.no_lessons), button(texts.again, () => dialog.close(), "gamekit-main"));
      await new Promise((done) => dialog.addEventListener("close", done));
    }
  }
}
