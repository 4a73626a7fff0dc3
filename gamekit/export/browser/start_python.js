// Starts Pyodide from bytes, in a worker with no network. The function is sent there as text, so it can use nothing round it.
// `wasm` may be a response instead. `zip` is one that `zipped` in runtime.py made, and its files go into `folder`.

async function startPython(loadPyodide, { wasm, library }, zip, folder, options) {
  const NOWHERE = "https://nowhere.invalid/";
  const FILE_HEADER = 0x04034b50;
  // Pyodide gets its files only by `fetch`.
  const realFetch = fetch;
  if (!(wasm instanceof Response)) wasm = new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
  self.fetch = async (address) => (`${address}`.endsWith(".wasm") ? wasm : new Response(library));
  const settings = { indexURL: NOWHERE, packageBaseUrl: NOWHERE, stdin: () => null, ...options };
  // Pyodide makes no room for a snapshot that is larger than its first memory.
  settings.createPyodideModule = async (given) => {
    const module = await options.createPyodideModule(given);
    if (given.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(given.INITIAL_MEMORY);
    return module;
  };
  const python = await loadPyodide(settings).finally(() => (self.fetch = realFetch));

  // Pyodide's own unpacking is Python's, and takes ten times as long.
  const bytes = new Uint8Array(zip.buffer ?? zip);
  const header = new DataView(bytes.buffer);
  for (let at = 0; header.getUint32(at, true) === FILE_HEADER; ) {
    const start = at + 30 + header.getUint16(at + 26, true);
    const path = `${folder}/${new TextDecoder().decode(bytes.subarray(at + 30, start))}`;
    at = start + header.getUint32(at + 18, true);
    python.FS.mkdirTree(python.PATH.dirname(path));
    python.FS.writeFile(path, bytes.subarray(start, at), { canOwn: true });
  }
  return python;
}
