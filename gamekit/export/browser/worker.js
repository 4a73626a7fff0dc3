// All of a game's code runs here, in a worker, which has no document to act through and cannot freeze the page.
// The function is sent there as text, so it can use nothing round it. player.py is its other half.

function inWorker(startPython, loadPyodide, createPyodideModule) {
  const BUNDLE = "/bundle";
  let saves, failure, player;

  async function begin({ parts, lock, game }) {
    const python = await startPython(loadPyodide, parts, parts.bundle, BUNDLE, { lockFileContents: lock, createPyodideModule });
    python.FS.mkdir(`${BUNDLE}/files`);
    game.files.forEach(({ content }, number) => python.FS.writeFile(`${BUNDLE}/files/${number}`, content));
    const page = {
      // Python's buffers last only for this call.
      send: (message, ...buffers) => postMessage({ message, buffers: buffers.map((each) => each.toJs()) }),
      show: (news) => postMessage({ news }),
      refuse: (refusal) => postMessage({ refusal }),
      read(name) {
        if (failure) throw new Error(failure);
        return saves.get(name) ?? "";
      },
      write(name, content) {
        saves.set(name, content);
        postMessage({ save: [name, content] });
      },
    };
    // The imports leave no garbage that is worth looking for.
    python.runPython(`import gc, sys; sys.path.insert(0, "${BUNDLE}"); gc.disable()`);
    const { start } = python.pyimport("gamekit.export.player");
    python.runPython("gc.freeze(); gc.enable()");
    const described = JSON.stringify({ ...game, files: game.files.map(({ name }) => name) });
    player = await start(BUNDLE, described, page);
    if (player) postMessage({ roles: player.roles, size: player.size });
  }

  onmessage = ({ data }) => {
    if (data.kept) [saves, failure] = [new Map(data.kept.saves), data.kept.failure];
    if (data.game) begin(data).catch((error) => postMessage({ broken: `${error}` }));
    if (data.message) player.receive(data.message);
  };
}

// In a file from the disk, Chromium starts no module worker, and WebKit lets no worker import a blob. So Pyodide's two
// modules become part of a classic worker. Pyodide refuses to run in one, and knows it by `importScripts("data:…")`,
// which only the page's policy makes fail.
function workerWith({ loader, glue }) {
  const exported = (bytes) => {
    const text = new TextDecoder().decode(bytes).replaceAll("import.meta.url", "location.href");
    return `(() => {${text.replace(/export default|export\{(\w+) as loadPyodide.*?\}/, "return $1")}\n})()`;
  };
  const script = `"use strict"; (${inWorker})(${startPython}, ${exported(loader)}, ${exported(glue)})`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}
