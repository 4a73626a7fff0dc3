// Joins a GameOnPage to the worker that runs the game. What the worker says is only ever shown as text, or painted.

const PARTS = ["loader", "glue", "wasm", "library", "bundle"];
const { lock, texts } = JSON.parse(document.body.dataset.details);
const part = (id) => document.getElementById(id);

function unpacked(id) {
  const bytes = fromAscii85(part(id).textContent);
  part(id).remove();
  return gunzipped(bytes);
}

// This and `fromParent` give the game and Python, the saves that are `kept`, and a way to `save`.
async function fromThisFile(tell) {
  const saves = new KeptSaves(new TextDecoder().decode(await unpacked("saves")), tell);
  const game = readArchive(await unpacked("game"));
  const parts = Object.fromEntries(await Promise.all(PARTS.map(async (id) => [id, await unpacked(id)])));
  return { game, parts, kept: saves.all, save: (name, content) => saves.write(name, content) };
}

function fromParent(tell) {
  return new Promise((resolve) => {
    onmessage = ({ source, data, ports: [port] }) => {
      if (source !== parent || !port) return;
      port.onmessage = (event) => tell(event.data);
      resolve({ ...data, save: (name, content) => port.postMessage([name, content]) });
    };
  });
}

function showNews({ playing, error, notices, printed }) {
  part("pause").textContent = playing ? texts.pause : texts.play;
  part("error").textContent = error;
  part("notices").textContent = notices.join("\n");
  part("printed").textContent = printed.join("\n");
  part("printed").scrollTop = part("printed").scrollHeight;
}

function showGame(size, roles, send) {
  // Code that was changed on a link's page may have chosen another size.
  document.body.style.setProperty("--shape", size[0] / size[1]);
  const parent = document.querySelector("main");
  const context = parent.querySelector("canvas").getContext("2d");
  const game = new GameOnPage({ parent, context, size, texts, send, roles, hasCheapMessages: true });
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

async function startGame() {
  let worker;
  const { game, parts, kept, save } = await (part("game") ? fromThisFile : fromParent)((kept) => worker?.postMessage({ kept }));
  worker = workerWith(parts);
  const failed = new Promise((_, reject) => (worker.onerror = ({ message }) => reject(message ?? "Worker")));
  document.title = document.querySelector("h1").textContent = game.title;
  document.body.style.setProperty("--shape", game.size[0] / game.size[1]);
  showCode(game, part("code"));
  worker.postMessage({ game, parts, lock, kept }, Object.values(parts));
  const send = (message) => worker.postMessage({ message: JSON.stringify(message) });
  let shown;
  const began = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => {
      if (data.message) shown?.receive(JSON.parse(data.message), data.buffers);
      else if (data.news) showNews(JSON.parse(data.news));
      else if (data.save) save(data.save[0], data.save[1]);
      else if (data.roles) resolve((shown ??= showGame(JSON.parse(data.size), JSON.parse(data.roles), send)));
      else if (data.refusal) resolve(void (part("error").textContent = data.refusal));
      else if (data.broken) reject(data.broken);
    };
  });
  return Promise.race([began, failed]);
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
