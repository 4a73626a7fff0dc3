// A module worker that serves one call, in a page or under Deno, and is then thrown away.
//
// It is sent {parts, lock, call}, and posts each line that Python tells, then null. A later message is a line
// for the call. With {parts, lock, modules} and no `parts.snapshot`, it imports those modules and posts
// a snapshot of Python's memory, then null.

const KIT = "/kit";
const BYTES_IN_A_PAGE = 65536;

// Pyodide would take Deno for Node, and look for its files on the disk. The rest could outlast this call.
for (const name of ["Deno", "process", "Worker", "BroadcastChannel", "caches", "indexedDB", "localStorage"]) {
  Object.defineProperty(self, name, { value: undefined });
}

async function pythonWithKit(parts, lock) {
  const load = (source) => import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  const [loader, glue] = await Promise.all([load(parts.loader), load(parts.glue)]);
  // From ../browser/start_python.js.
  const python = await startPython(loader.loadPyodide, parts, parts.kit, KIT, {
    lockFileContents: lock,
    createPyodideModule: glue.default,
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
    _makeSnapshot: !parts.snapshot,
    _loadSnapshot: parts.snapshot,
  });
  const nowhere = { write: (bytes) => bytes.length };
  python.setStdout(nowhere);
  python.setStderr(nowhere);
  return python;
}

// When its memory cannot grow, Python raises a MemoryError.
function limitMemory(megabytes) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * BYTES_IN_A_PAGE > megabytes * 1e6) throw new RangeError("memory");
    return grow.call(this, pages);
  };
}

const nextLine = () => new Promise((resolve) => (onmessage = ({ data }) => resolve(data)));

async function serve({ parts, lock, call, modules }) {
  const python = await pythonWithKit(parts, lock);
  if (call) {
    limitMemory(call.memory_mb);
    const answer = await python.pyimport(call.module).main(call.argument, (line) => postMessage(line));
    for (let line = ""; answer; line = await nextLine()) postMessage(answer(line));
  } else {
    python.runPython(`import sys; sys.path.insert(0, "${KIT}")`);
    python.runPython(`import ${modules.join(", ")}`);
    // Otherwise each call's first collection would go through all that the imports made.
    python.runPython("import gc; gc.collect(); gc.freeze()");
    postMessage(python.makeMemorySnapshot());
  }
}

onmessage = ({ data }) =>
  serve(data)
    .catch((error) => postMessage(`${error?.message ?? error}`))
    .finally(() => postMessage(null));
