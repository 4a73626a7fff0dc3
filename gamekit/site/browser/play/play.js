// The page round the sandbox. It fetches and stores for a game, and never runs any of the game's code.

const SITE = new URL("..", location);
const LINKS = "link";
// A browser gives a whole site about five million letters.
const LETTERS_FOR_ONE_LINK = 150_000;
const LETTERS_FOR_ALL_LINKS = 1_000_000;
const { limits, texts: languages } = JSON.parse(document.body.dataset.details);
const part = (id) => document.getElementById(id);
const fromSite = (path, arrived) => fetched(new URL(path, SITE), arrived);
let texts, python;

function speak(...wanted) {
  const codes = [...wanted, ...navigator.languages.map((code) => code.split("-")[0]), "en"];
  document.documentElement.lang = codes.find((code) => Object.hasOwn(languages, code));
  texts = languages[document.documentElement.lang];
  for (const each of document.querySelectorAll("[data-text]")) each.textContent = texts[each.dataset.text];
  part("home").href = new URL(texts.homePage, SITE);
}

function complain(error) {
  console.error(error);
  const text = error instanceof UserError ? texts[error.message].replace("{name}", () => error.about.slice(0, 100)) : texts.offline;
  part("problem").textContent = text;
  if (!document.querySelector("iframe")) document.body.dataset.state = part("title").textContent ? "offer" : "refused";
}

function introduce(game) {
  speak(game.language);
  document.title = part("title").textContent = game.title;
}

// Words between ** and ** are set off, as they are in the notebook.
function sayHowToPlay(words) {
  const bold = (textContent) => Object.assign(document.createElement("b"), { textContent });
  part("how").replaceChildren(...words.split("**").map((piece, index) => (index % 2 ? bold(piece) : piece)));
}

// An updated site may have redrawn a picture. An old link then gets the new one.
async function withSitesFiles(game, index) {
  const asked = new Map();
  const complete = async ({ name, content, digest }) => {
    if (content) return { name, content };
    const redrawn = () => name.endsWith(".svg") && Object.keys(index.files).find((each) => index.files[each] === name);
    const found = [digest, index.aliases[digest]].find((each) => Object.hasOwn(index.files, each)) ?? redrawn();
    if (!found) throw new UserError("missing", name);
    if (!asked.has(found)) asked.set(found, fromSite(`play/files/${found}`));
    return { name, content: new Uint8Array(await asked.get(found)) };
  };
  return { ...game, files: await Promise.all(game.files.map(complete)) };
}

// Changed code may name another of the site's pictures.
function withNamedFiles(game, index) {
  const code = [...game.cells, ...Object.values(game.modules)].join("\n");
  const isNew = (name) => code.includes(name) && !game.files.some((file) => file.name === name);
  const added = Object.entries(index.files).flatMap(([digest, name]) => (isNew(name) ? [{ name, digest }] : []));
  return { ...game, files: [...game.files, ...added] };
}

async function fetchPython({ parts }) {
  const progress = document.querySelector("progress");
  Object.assign(progress, { value: 0, max: Object.values(parts).reduce((sum, { size }) => sum + size, 0) });
  const fetchPart = async ([name, { path, gzipped }]) => {
    const bytes = await fromSite(path, (length) => (progress.value += length));
    return [name, gzipped ? await gunzipped(bytes) : bytes];
  };
  return Object.fromEntries(await Promise.all(Object.entries(parts).map(fetchPart)));
}

// With no `identity`, its saves last only for this visit.
async function play(described, index, identity, saveLimits) {
  document.body.dataset.state = "loading";
  document.querySelector("iframe")?.remove();
  const [game, parts, player] = await Promise.all([
    withSitesFiles(described, index),
    (python ??= fetchPython(index)).catch((error) => {
      python = null;
      throw error;
    }),
    fromSite(index.players[document.documentElement.lang]),
  ]);
  // The frame is heard only on this channel, and can ask for nothing but a save.
  const { port1: ours, port2: theirs } = new MessageChannel();
  const saves = identity && new KeptSaves(identity, (kept) => ours.postMessage(kept), saveLimits);
  ours.onmessage = ({ data }) => saves?.write(data?.[0], data?.[1]);
  const frame = gameFrame(new TextDecoder().decode(player), { game, parts, kept: saves?.all ?? {} }, theirs);
  // A second press may have overtaken this one.
  document.querySelector("iframe")?.remove();
  part("stage").append(frame);
  document.body.dataset.state = "playing";
}

// A link is known by all that it holds, so none can pass for another. Over plain http there is no hashing.
async function playLink(game, bytes) {
  const keys = keysIn(game, texts).map((key) => `**${key}**`);
  sayHowToPlay(keys.length ? `${texts.keys} ${keys.join(" ")}` : "");
  const hash = await crypto.subtle?.digest("SHA-256", bytes);
  const identity = hash && `${LINKS}.${btoa(String.fromCharCode(...new Uint8Array(hash, 0, 18)))}`;
  await play(game, await fetchedIndex(SITE), identity, {
    [`gamekit.${identity}.`]: { letters: LETTERS_FOR_ONE_LINK, complaint: texts.full },
    [`gamekit.${LINKS}.`]: { letters: LETTERS_FOR_ALL_LINKS, complaint: texts.full },
  });
}

function whenPressed(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.hidden = false;
    button.onclick = async () => {
      button.disabled = true;
      part("problem").textContent = "";
      await action().catch(complain);
      button.disabled = false;
    };
  }
}

// The address follows each version that is played, so a reload loses none of it.
function changeLink(game) {
  const current = showEditor(game, part("cells"), { label: texts.cell, onRun: () => part("again").click() });
  const field = part("new-link").querySelector("input");
  let kept = JSON.stringify(current());
  whenPressed(".download", async () => {
    download(current());
    kept = JSON.stringify(current());
  });
  whenPressed("#again", async () => {
    // The game will take the keyboard when it is ready, which must not be in the middle of a word.
    document.activeElement.blur();
    const edited = current();
    const changed = withNamedFiles(edited, await fetchedIndex(SITE));
    const { bytes, fragment } = await writeFragment(changed, limits);
    if (fragment) {
      history.replaceState(null, "", `#${fragment}`);
      [field.value, kept] = [location.href, JSON.stringify(edited)];
    } else part("problem").textContent = texts.tooLong;
    part("new-link").hidden = !fragment;
    part("copy").textContent = texts.copy;
    await playLink(changed, bytes);
  });
  whenPressed("#copy", async () => {
    field.select();
    // Unlike the clipboard's own interface, this works over plain http.
    if (document.execCommand("copy")) part("copy").textContent = texts.copied;
  });
  addEventListener("beforeunload", (event) => JSON.stringify(current()) !== kept && event.preventDefault());
}

function download(game) {
  const file = notebookFile(game, texts);
  saveFile(file.name, [file], file.type);
}

async function offerLink() {
  const { game, bytes } = await readFragment(location.hash.slice(1), limits);
  introduce(game);
  showCode(game, part("code"));
  if (game.files.length) showCode({ title: texts.files, cells: [game.files.map(({ name }) => name).join("\n")], modules: {} }, part("code"));
  whenPressed("#play", () => playLink(game, bytes));
  whenPressed(".download", async () => download(game));
  whenPressed(".change", async () => changeLink(game));
  document.body.dataset.state = "offer";
}

async function playSitesGame(name) {
  if (!globalThis.DecompressionStream) throw new UserError("old");
  document.body.dataset.state = "loading";
  const index = await fetchedIndex(SITE);
  if (!Object.hasOwn(index.games, name)) throw new UserError("unknown", name);
  const game = readArchive(await fromSite(index.games[name]));
  introduce(game);
  const { notebook, words } = index.about[name];
  sayHowToPlay(words);
  Object.assign(part("its-notebook"), { hidden: false, href: new URL(`lab/index.html?path=${encodeURIComponent(notebook)}`, SITE) });
  whenPressed("#play", async () => location.reload());
  await play(game, index, `site.${encodeURIComponent(SITE.pathname + name).replaceAll(".", "%2E")}`);
}

const asked = new URLSearchParams(location.search).get("game");
speak();
addEventListener("hashchange", () => location.reload());
(asked === null || location.hash ? offerLink() : playSitesGame(asked)).catch(complain);
