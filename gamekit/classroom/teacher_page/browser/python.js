// Starts the page's Python, and does the jobs that channel.py asks for. No Python runs on the site's origin.

const details = () => (details.read ??= JSON.parse(document.body.dataset.details));
const MOST_AT_ONCE = 4;
const PYTHON_MB = 2000;

// The link's sandbox. `hear` gets each message of its worker, and null when that has ended.
function sandboxed(request, hear, isTrusted = false) {
  const { python, frame: srcdoc } = details();
  const { port1: ours, port2: theirs } = new MessageChannel();
  const frame = Object.assign(document.createElement("iframe"), { srcdoc, hidden: true });
  frame.setAttribute("sandbox", "allow-scripts");
  const message = { script: python.worker, request: { ...request, lock: python.lock }, isTrusted };
  frame.addEventListener("load", () => frame.contentWindow.postMessage(message, "*", [theirs]), { once: true });
  ours.onmessage = ({ data }) => hear(data);
  document.body.append(frame);
  return {
    send: (data) => ours.postMessage(data),
    end() {
      ours.close();
      frame.remove();
    },
  };
}

async function fetchParts(paths) {
  const fetchPart = async ([name, path]) => {
    const bytes = await fetched(new URL(`../${path}`, location));
    return [name, path.endsWith(".bin") ? await gunzipped(bytes) : bytes];
  };
  return Object.fromEntries(await Promise.all(Object.entries(paths).map(fetchPart)));
}

// Every sandbox starts from this, which saves it seconds of importing.
function takeSnapshot(parts, modules) {
  return new Promise((resolve, reject) => {
    const hear = (data) => {
      sandbox.end();
      if (data instanceof Uint8Array) resolve(data);
      else reject(new Error(data));
    };
    const sandbox = sandboxed({ parts, modules }, hear, true);
  });
}

// Gives a function that sends Python a message. `onBroken` is called if Python ends after that.
async function startPython(sectionsJobs, onBroken) {
  const { parts: paths, modules, main } = details().python;
  const { pageKit, ...parts } = await fetchParts(paths);
  parts.snapshot = await takeSnapshot(parts, modules);
  // Time is measured by the clock, so no sandbox should have to wait for a core.
  const atOnce = Math.max(1, Math.min(MOST_AT_ONCE, (navigator.hardwareConcurrency >> 1) - 1));
  const call = { module: main, argument: JSON.stringify([document.documentElement.lang, atOnce]), memory_mb: PYTHON_MB };
  const sandboxes = new Map();

  return new Promise((resolve, reject) => {
    const answer = (number, value) => python.send({ number, answer: value ?? undefined });
    const jobs = {
      ...sectionsJobs,
      ready: () => resolve(python.send),
      save: (name, text) => saveFile(name, [Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]),
      tellSandbox: (number, line) => sandboxes.get(number).send(line),
      endSandbox(number) {
        sandboxes.get(number).end();
        sandboxes.delete(number);
      },
    };
    async function hear(line) {
      if (!line?.startsWith('{"job"')) {
        for (const each of [python, ...sandboxes.values()]) each.end();
        reject(new Error(line));
        return onBroken(line);
      }
      const { job, values, number } = JSON.parse(line);
      if (job === "startSandbox") sandboxes.set(number, sandboxed({ parts, call: values[0] }, (told) => answer(number, told)));
      else if (number === undefined) jobs[job](...values);
      else answer(number, await jobs[job](...values).catch(() => null));
    }
    const python = sandboxed({ parts: { ...parts, kit: pageKit }, call }, hear, true);
  });
}
