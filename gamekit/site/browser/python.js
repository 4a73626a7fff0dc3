// Runs in the kernel's worker. JupyterLite takes this for Pyodide's own loader.

const SITE = new URL("..", import.meta.url).href;
const SITE_PACKAGES = "/lib/python3.14/site-packages";
const MS_BETWEEN_ASKS = 1500;
const MS_TO_TRUST_AN_ANSWER = 5000;
const READS = ["lookup", "getmode", "getattr", "readdir", "get"];
const SIGINT = 2;
const O_NONBLOCK = 2048;

let progress = { fraction: 0 };
const tell = (news) => postMessage({ gamekit: (progress = news) });

async function fetched(path, options) {
  const response = await fetch(SITE + path, options);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

// A browser's own cache drops large files first, and a host's new upload makes them all look changed.
async function download(parts) {
  const cache = await globalThis.caches?.open(`gamekit ${SITE}`).catch(() => null);
  const keyOf = ({ path, digest }) => `${SITE}${path}?${digest}`;
  const total = parts.reduce((sum, part) => sum + part.size, 0);
  let arrived = 0;
  const count = (chunk, onwards) => {
    arrived += chunk.length;
    tell({ fraction: arrived / total });
    onwards.enqueue(chunk);
  };
  const one = async (part) => {
    const kept = await cache?.match(keyOf(part));
    const { body } = kept ?? (await fetched(part.path, { cache: "no-cache", headers: { "Gamekit-Kept": "1" } }));
    const content = await new Response(body.pipeThrough(new TransformStream({ transform: count }))).blob();
    // A school's filter may answer with a page of its own, which must not be kept.
    if (content.size !== part.size) throw new Error(`${part.path}: ${content.size} / ${part.size}`);
    if (!kept) await cache?.put(keyOf(part), new Response(content)).catch(() => {});
    if (!part.path.endsWith(".bin")) return content;
    return new Response(content.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  };
  for (const old of (await cache?.keys()) ?? []) {
    if (!parts.map(keyOf).includes(old.url)) await cache.delete(old);
  }
  return Promise.all(parts.map(one));
}

// Asks the page, and waits for its answer. JupyterLite has that only for files, once it has mounted them.
let askThePage = null;

// What the page has said of files. lab/kernels.js tells of each change, before any cell that follows it.
const answers = new Map();
addEventListener("message", ({ data }) => data?.filesChanged && answers.clear());

// How long Python has waited, since it last let this worker get on with other things.
let turn = null;

function thisTurn() {
  if (!turn) queueMicrotask(() => (turn = null));
  return (turn ??= { msWaited: 0 });
}

// A picture that is slow to arrive must not pass for an endless loop.
function waitFor(read) {
  const began = performance.now();
  try {
    return read();
  } finally {
    thisTurn().msWaited += performance.now() - began;
  }
}

// Each request waits for the page, which may be busy, and finding one picture asks the same things many times.
function askOnce(request) {
  if (!READS.includes(request.method)) {
    answers.clear();
    return askThePage(request);
  }
  const key = `${request.method} ${request.path}`;
  if (answers.get(key)?.until > Date.now()) return structuredClone(answers.get(key).answer);
  let answer = waitFor(() => askThePage(request));
  if (answer?.errno) return answer;
  const until = Date.now() + MS_TO_TRUST_AN_ANSWER;
  // Python looks up each name that it lists, so lab/kernel_files.js sends those answers along.
  for (const [path, found] of answer?.lookups ?? []) answers.set(`lookup ${path}`, { answer: found, until });
  if (answer?.lookups) answer = answer.names;
  answers.set(key, { answer, until });
  return structuredClone(answer);
}

function takeOverTheDrive({ FS, ERRNO_CODES }) {
  const mount = FS.mount;
  FS.mount = (type, ...rest) => {
    if (type.API) {
      let failure;
      askThePage = type.API.request.bind(type.API);
      type.API.request = (request) => {
        const answer = askOnce(request);
        // From `answerEveryFileRequest` in lab/kernel_files.js.
        failure = answer?.errno && new FS.ErrnoError(ERRNO_CODES[answer.errno]);
        if (failure) throw failure;
        return answer;
      };
      const open = type.stream_ops.open.bind(type.stream_ops);
      type.stream_ops.open = (stream) => {
        // JupyterLite takes a flag that it does not know for writing, and stores the file again on closing.
        stream.flags &= ~O_NONBLOCK;
        try {
          open(stream);
        } catch (error) {
          // It would call a network fault a missing file.
          throw failure || error;
        }
      };
    }
    return mount(type, ...rest);
  };
}

// WebKit runs finalizers while a request blocks. Python is then in the middle of a call, and Pyodide's would throw.
globalThis.FinalizationRegistry = class extends FinalizationRegistry {
  constructor(finalize) {
    super((held) => setTimeout(finalize, 0, held));
  }
};

// An import cannot await, but a worker may block.
function fetchNow(path) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", SITE + path, false);
  // For offline.js.
  request.setRequestHeader("Gamekit-Blocking", "1");
  waitFor(() => request.send());
  if (request.status !== 200) throw new Error(`${path}: ${request.status}`);
  return request.response;
}

// A busy worker hears no message, and shared memory needs headers that a static host does not send.
// But Python keeps reading this "buffer" while a cell runs, and that can ask whether Stop was pressed.
function stopBuffer(request) {
  let askedAt = Date.now();
  return {
    get 0() {
      if (!askThePage || Date.now() - askedAt < MS_BETWEEN_ASKS) return 0;
      const isStopped = waitFor(() => askThePage({ method: "stopped", path: request }));
      askedAt = Date.now();
      return isStopped ? SIGINT : 0;
    },
    set 0(_cleared) {},
  };
}

async function startPython({ stdout, stderr, env }) {
  const { lock, parts, later } = await (await fetched("python/index.json", { cache: "no-cache" })).json();
  const blobs = await download(Object.values(parts));
  const blob = (name) => blobs[Object.keys(parts).indexOf(name)];
  const addresses = [];
  const address = (name, type) => {
    addresses.push(URL.createObjectURL(new Blob([blob(name)], { type })));
    return addresses.at(-1);
  };
  // Pyodide adds a file's name to this, and after a # that does no harm.
  const wasm = `${address("wasm", "application/wasm")}#`;
  const loader = await import(address("loader", "text/javascript"));
  const python = await loader.loadPyodide({
    indexURL: wasm,
    packageBaseUrl: wasm,
    stdLibURL: address("standard"),
    lockFileContents: lock,
    createPyodideModule: (await import(address("glue", "text/javascript"))).default,
    convertNullToNone: true,
    env: { ...env, GAMEKIT_SITE: SITE },
    stdout,
    stderr,
  });
  addresses.forEach(URL.revokeObjectURL);
  python.unpackArchive(await blob("libraries").arrayBuffer(), "zip", { extractDir: SITE_PACKAGES });
  takeOverTheDrive(python);
  // For the Python in ../kernel/.
  Object.assign(globalThis, {
    fetchNow,
    secondsWaited: () => thisTurn().msWaited / 1000,
    listenForStop: (request) => python.setInterruptBuffer(request && stopBuffer(request)),
  });
  try {
    python.pyimport("gamekit.site.kernel.starting").start(python.toPy(later));
  } catch {
    // Pyodide reads an error's text from stderr, which the kernel has taken over.
    throw new Error(python.runPython("import sys, traceback; ''.join(traceback.format_exception(sys.last_exc))"));
  }
  return python;
}

let starting;

// lab/kernels.js may have asked already, before there was a kernel to show the progress.
export function loadPyodide(options) {
  tell(progress);
  return (starting ??= startPython(options));
}
