// Starts Pyodide from bytes, in a worker with no network. The function is sent there as text, so it can use nothing round it.

async function startPython(loadPyodide, { wasm, library }, options) {
  const NOWHERE = "https://nowhere.invalid/";
  // Pyodide gets its files only by `fetch`.
  const realFetch = fetch;
  self.fetch = async (address) =>
    `${address}`.endsWith(".wasm") ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } }) : new Response(library);
  const python = await loadPyodide({ indexURL: NOWHERE, packageBaseUrl: NOWHERE, stdin: () => null, ...options });
  self.fetch = realFetch;
  return python;
}
