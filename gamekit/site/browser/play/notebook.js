// Writes a game into JupyterLite's storage as a notebook, in a new folder. It only ever adds.

const SHARED = ["notebooks", "shared"];
// Python or Jupyter could run these unasked, or a browser could when the pupil looks at one.
const RUNNABLE = /\.(py[cow]?|pth|so|whl|zip|egg|ipynb|x?html?|m?js)$/i;

// Its path from the site's files.
async function keepAsNotebook(game, warning, site) {
  // JupyterLite pastes a folder's name into Python, and into addresses.
  const stem = game.stem.replace(/[^\p{L}\p{N}_-]+/gu, "_").slice(0, 40) || "game";
  const { notebook, entries } = layOut(game, stem, warning);
  const database = await openStorage(`JupyterLite Storage - ${site.pathname}`).catch(() => {
    throw new UserError("unstored");
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("files", "readwrite");
    const store = transaction.objectStore("files");
    let folder;
    store.getAllKeys().onsuccess = ({ target: { result: taken } }) => {
      for (let number = 1; !folder || taken.some((path) => `${path}/`.startsWith(`${folder}/`)); number++) {
        folder = [...SHARED, number > 1 ? `${stem}-${number}` : stem].join("/");
      }
      const add = (path, entry) => store.add(asStored(path, entry), path);
      const above = SHARED.map((_, depth) => SHARED.slice(0, depth + 1).join("/"));
      for (const path of [...above, folder]) if (!taken.includes(path)) add(path, FOLDER);
      for (const [path, entry] of entries) add(`${folder}/${path}`, entry);
    };
    transaction.oncomplete = () => resolve(`${folder}/${notebook}`);
    transaction.onabort = () => reject(new UserError("unstored"));
  }).finally(() => database.close());
}

const FOLDER = { type: "directory", format: "json", mimetype: "", content: null, size: 0 };

// A game may name ../puzzles/words.json, so the notebook lies deep enough for that to stay in the new folder.
function layOut(game, stem, warning) {
  const climb = ({ name }) => name.split("/").filter((step) => step === "..").length;
  const home = Array(Math.min(4, Math.max(0, ...game.files.map(climb)))).fill("game");
  const entries = new Map();
  const add = (name, entry) => {
    const steps = [...home];
    for (const step of name.split("/").filter((each) => each !== ".")) {
      if (step === ".." ? !steps.pop() : /^$|[\\:%\p{C}]/u.test(step)) throw new UserError("unfit", name);
      if (step !== "..") steps.push(step);
    }
    steps.forEach((_, depth) => {
      const [path, mine] = [steps.slice(0, depth + 1).join("/"), depth < steps.length - 1 ? FOLDER : entry];
      if (entries.has(path) && (entries.get(path) === FOLDER) !== (mine === FOLDER)) throw new UserError("unfit", name);
      entries.set(path, mine);
    });
    if (!steps.length) throw new UserError("unfit", name);
  };
  for (const { name, content } of game.files) {
    if (RUNNABLE.test(name.replace(/[/.]+$/, ""))) throw new UserError("unfit", name);
    const letters = Array.from(content, (byte) => String.fromCharCode(byte)).join("");
    const mimetype = MEDIA_TYPES[name.split(".").at(-1).toLowerCase()] ?? "application/octet-stream";
    add(name, { type: "file", format: "base64", mimetype, content: btoa(letters), size: content.length });
  }
  for (const path of Object.keys(game.modules)) if (path.includes("/")) add(path.replace(/\/[^/]*$/, ""), FOLDER);
  const content = asNotebook(game, warning);
  const size = JSON.stringify(content).length;
  add(`${stem}.ipynb`, { type: "notebook", format: "json", mimetype: "application/json", content, size });
  return { notebook: [...home, `${stem}.ipynb`].join("/"), entries };
}

const MEDIA_TYPES = { __proto__: null, svg: "image/svg+xml", png: "image/png", jpg: "image/jpeg", jpeg: "image/jpeg" };

// Modules are cells too. As files they could be imported, and so run, as soon as a kernel started beside them.
function asNotebook({ title, name, cells, modules }, warning) {
  const heading = title.replace(/[<>[\]`$\\*_&#|~\p{C}\p{Zl}\p{Zp}]+/gu, " ").trim();
  const files = Object.entries(modules).map(([path, text]) => `%%writefile ${path}\n${text.trim() ? text : "# ..."}`);
  const code = [...files, ...cells, ...(name ? [`${name}.beside()`] : [])];
  const all = [
    { cell_type: "markdown", source: `# ${heading}\n\n${warning}` },
    ...code.map((source) => ({ cell_type: "code", source, outputs: [], execution_count: null })),
  ];
  return {
    nbformat: 4,
    nbformat_minor: 5,
    metadata: { kernelspec: { name: "python", display_name: "Python (Pyodide)", language: "python" } },
    cells: all.map((cell, number) => ({ id: `cell-${number}`, metadata: {}, ...cell })),
  };
}

function asStored(path, entry) {
  const now = new Date().toISOString();
  return { ...entry, name: path.split("/").at(-1), path, created: now, last_modified: now, writable: true };
}

// The visitor may never have opened JupyterLite, or it may not have stored a file yet.
async function openStorage(name, version) {
  const database = await new Promise((resolve, reject) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  if (database.objectStoreNames.contains("files")) return database;
  database.close();
  return openStorage(name, database.version + 1);
}
