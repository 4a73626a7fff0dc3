// Starts the Python that is packed into the page, and joins it to a GameOnPage. player.py is the other half.

const BUNDLE = "/bundle";
const { size, saves, lock, texts } = JSON.parse(document.body.dataset.details);
const part = (id) => document.getElementById(id);

// Undoes `packed` in runtime.py. Five letters are four bytes, and the last group may be short.
function fromAscii85(text) {
  const letters = `${text.replaceAll("~", "<")}uuuu`;
  const groups = Math.ceil(text.length / 5);
  const words = new DataView(new ArrayBuffer(groups * 4));
  for (let group = 0; group < groups; group++) {
    let word = 0;
    for (let place = 0; place < 5; place++) word = word * 85 + letters.charCodeAt(group * 5 + place) - 33;
    words.setUint32(group * 4, word);
  }
  return new Uint8Array(words.buffer, 0, text.length - groups);
}

async function unpacked(id, type) {
  const bytes = fromAscii85(part(id).textContent);
  part(id).remove();
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Blob([await new Response(stream).arrayBuffer()], { type });
}

async function startPython() {
  const address = async (id, type) => URL.createObjectURL(await unpacked(id, type));
  const [loader, glue, wasm, library, bundle] = await Promise.all([
    address("loader", "text/javascript").then((url) => import(url)),
    address("glue", "text/javascript").then((url) => import(url)),
    address("wasm", "application/wasm"),
    address("library"),
    unpacked("bundle"),
  ]);
  // Pyodide adds a file's name to these two, and after a # that does no harm.
  const python = await loader.loadPyodide({
    indexURL: `${wasm}#`,
    packageBaseUrl: `${wasm}#`,
    stdLibURL: library,
    lockFileContents: lock,
    createPyodideModule: glue.default,
    stdin: () => null,
  });
  [wasm, library].forEach((url) => URL.revokeObjectURL(url));
  python.unpackArchive(await bundle.arrayBuffer(), "zip", { extractDir: BUNDLE });
  return python;
}

function showNews({ playing, error, notices, printed }) {
  part("pause").textContent = playing ? texts.pause : texts.play;
  part("error").textContent = error;
  part("notices").textContent = notices.join("\n");
  part("printed").textContent = printed.join("\n");
  part("printed").scrollTop = part("printed").scrollHeight;
}

async function startGame() {
  const python = await startPython();
  const key = (name) => `gamekit.${saves}.${name}`;
  const page = {
    // Python's buffers last only for this call.
    send: (message, ...buffers) => void game.receive(JSON.parse(message), buffers.map((each) => each.toJs())),
    show: (news) => showNews(JSON.parse(news)),
    read: (name) => localStorage.getItem(key(name)) ?? "",
    write: (name, content) => localStorage.setItem(key(name), content),
  };
  python.runPython(`import sys; sys.path.insert(0, "${BUNDLE}")`);
  const player = python.pyimport("gamekit.web.player").Player(BUNDLE, page);
  const send = (message) => player.receive(JSON.stringify(message));
  const parent = document.querySelector("main");
  const context = parent.querySelector("canvas").getContext("2d");
  const game = new GameOnPage({ parent, context, size, texts, send, roles: JSON.parse(player.roles) });
  for (const [id, type] of [["pause", "toggle_pause"], ["restart", "restart"]]) {
    part(id).hidden = id === "pause" && !game.has("update");
    // A game in play keeps the keyboard.
    part(id).onmousedown = (event) => event.preventDefault();
    part(id).onclick = () => {
      send({ type });
      game.focus();
    };
  }
  game.focus();
  return game;
}

const started = startGame()
  .catch((error) => {
    part("error").textContent = `${texts.broken}\n${`${error}`.trim().split("\n").at(-1)}`;
    console.error(error);
  })
  .finally(() => part("loading").remove());

for (const button of document.querySelectorAll("[data-opens]")) {
  button.onclick = () => {
    part(button.dataset.opens).showModal();
    started.then((game) => game?.pause());
  };
}
