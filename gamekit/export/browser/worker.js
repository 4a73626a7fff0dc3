// All of a game's code runs here, in a worker, which has no document to act through and cannot freeze the page.
// The function is sent there as text, so it can use nothing round it. player.py is its other half.

function inWorker() {
  const BUNDLE = "/bundle";
  const NOWHERE = "https://nowhere.invalid/";
  let saves, failure, player;

  async function startPython(parts, lock) {
    const load = (source) => import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    const [loader, glue] = await Promise.all([load(parts.loader), load(parts.glue)]);
    // Pyodide gets its files only by `fetch`, and the page's policy forbids the real one.
    const realFetch = fetch;
    self.fetch = async (address) =>
      `${address}`.endsWith(".wasm")
        ? new Response(parts.wasm, { headers: { "Content-Type": "application/wasm" } })
        : new Response(parts.library);
    const python = await loader.loadPyodide({
      indexURL: NOWHERE,
      packageBaseUrl: NOWHERE,
      lockFileContents: lock,
      createPyodideModule: glue.default,
      stdin: () => null,
    });
    self.fetch = realFetch;
    python.unpackArchive(parts.bundle, "zip", { extractDir: BUNDLE });
    return python;
  }

  async function start({ parts, lock, game }) {
    const python = await startPython(parts, lock);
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
    python.runPython(`import sys; sys.path.insert(0, "${BUNDLE}")`);
    const described = JSON.stringify({ ...game, files: game.files.map(({ name }) => name) });
    player = await python.pyimport("gamekit.export.player").start(BUNDLE, described, page);
    if (player) postMessage({ roles: player.roles, size: player.size });
  }

  onmessage = ({ data }) => {
    if (data.kept) [saves, failure] = [new Map(data.kept.saves), data.kept.failure];
    if (data.game) start(data).catch((error) => postMessage({ broken: `${error}` }));
    if (data.message) player.receive(data.message);
  };
}
