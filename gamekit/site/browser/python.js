// Runs in the kernel's worker. JupyterLite takes this for Pyodide's own loader.
// python.py puts `startPython`, from export/browser/start_python.js, before it.

const SITE = new URL("..", import.meta.url).href;
const SITE_PACKAGES = "/lib/python3.14/site-packages";
const MS_BETWEEN_ASKS = 1500;
const MS_TO_TRUST_AN_ANSWER = 5000;
const READS = ["lookup", "getmode", "getattr", "readdir", "get"];
const SIGINT = 2;
const O_NONBLOCK = 2048;
// Tells offline.js to leave a request alone.
const KEPT_HERE = { "Gamekit-Kept": "1" };
// A snapshot must never take the room that a pupil's work needs.
const LEAST_FREE_BYTES = 300e6;

let progress = { fraction: 0 };
const tell = (news) => postMessage({ gamekit: (progress = news) });

async function fetched(path, options) {
  const response = await fetch(SITE + path, options);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

const keyOf = ({ path, digest }) => `${SITE}${path}?${digest}`;

// A browser's own cache drops large files first, and a host's new upload makes them all look changed.
async function download(parts, cache) {
  const total = Object.values(parts).reduce((sum, part) => sum + part.size, 0);
  let arrived = 0;
  const count = (bytes) => tell({ fraction: (arrived += bytes) / total });
  const transform = (chunk, onwards) => {
    count(chunk.length);
    onwards.enqueue(chunk);
  };
  const one = async ([name, part]) => {
    let content = await (await cache?.match(keyOf(part)))?.blob();
    if (content?.size === part.size) count(part.size);
    else {
      const { body } = await fetched(part.path, { cache: "no-cache", headers: KEPT_HERE });
      content = await new Response(body.pipeThrough(new TransformStream({ transform }))).blob();
      // A school's filter may answer with a page of its own, which must not be kept.
      if (content.size !== part.size) throw new Error(`${part.path}: ${content.size} / ${part.size}`);
      await cache?.put(keyOf(part), new Response(content)).catch(() => {});
    }
    if (!part.path.endsWith(".bin")) return [name, content];
    return [name, await new Response(content.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()];
  };
  return Object.fromEntries(await Promise.all(Object.entries(parts).map(one)));
}

// A browser keeps the machine code that it made of a file only in its own cache, and only until it asks the host again.
async function withItsMachineCode({ path }) {
  const response = await fetched(path, { cache: "only-if-cached", mode: "same-origin", headers: KEPT_HERE }).catch(() => null);
  return response?.headers.get("Content-Type") === "application/wasm" ? response : null;
}

// Python's memory, with all that a game needs imported. No cell has run yet, and no pupil's files are in reach.
async function keepSnapshot(python, cache, key) {
  const { quota, usage } = await navigator.storage.estimate();
  if (quota - usage < LEAST_FREE_BYTES) return;
  // As an option of `loadPyodide`, this would also put a proxy between Python and every JavaScript object.
  python._api.config._makeSnapshot = true;
  cache.put(key, new Response(python.makeMemorySnapshot())).catch(() => {});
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

async function startKernel({ stdout, stderr, env }) {
  const { lock, parts, later } = await (await fetched("python/index.json", { cache: "no-cache" })).json();
  const cache = await globalThis.caches?.open(`gamekit ${SITE}`).catch(() => null);
  const snapshotKey = keyOf({ path: "snapshot", digest: [env.GAMEKIT_LANGUAGE, ...Object.values(parts).map((part) => part.digest)] });
  for (const old of (await cache?.keys()) ?? []) {
    if (![snapshotKey, ...Object.values(parts).map(keyOf)].includes(old.url)) await cache.delete(old);
  }
  const { loader, glue, wasm, library, packages } = await download(parts, cache);
  const load = (source) => import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  const boot = async (_loadSnapshot) =>
    startPython((await load(loader)).loadPyodide, { wasm: (await withItsMachineCode(parts.wasm)) ?? wasm, library }, packages, SITE_PACKAGES, {
      lockFileContents: lock,
      createPyodideModule: (await load(glue)).default,
      convertNullToNone: true,
      env: { ...env, GAMEKIT_SITE: SITE },
      stdout,
      stderr,
      _loadSnapshot,
    });
  const snapshot = await cache?.match(snapshotKey).then((kept) => kept?.arrayBuffer()).catch(console.warn);
  const restored = snapshot && (await boot(snapshot).catch(console.warn));
  const python = restored ?? (await boot());
  // Python has copied these, and Pyodide would hold on to them. This frees them.
  structuredClone(null, { transfer: snapshot ? [library, snapshot] : [library] });
  const run = (code) => {
    try {
      python.runPython(`from gamekit.site.kernel import starting; starting.${code}; del starting`);
    } catch {
      // Pyodide reads an error's text from stderr, which the kernel has taken over.
      throw new Error(python.runPython("import sys, traceback; ''.join(traceback.format_exception(sys.last_exc))"));
    }
  };
  if (!restored) run("prepare()");
  if (!restored && cache) await keepSnapshot(python, cache, snapshotKey).catch(console.warn);
  takeOverTheDrive(python);
  // For the Python in ../kernel/.
  Object.assign(globalThis, {
    fetchNow,
    secondsWaited: () => thisTurn().msWaited / 1000,
    listenForStop: (request) => python.setInterruptBuffer(request && stopBuffer(request)),
  });
  run(`start(${JSON.stringify(later)})`);
  return python;
}

let starting;

// lab/kernels.js may have asked already, before there was a kernel to show the progress.
export function loadPyodide(options) {
  tell(progress);
  return (starting ??= startKernel(options));
}
