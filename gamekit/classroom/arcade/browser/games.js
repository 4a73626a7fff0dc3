// A card for each entry of games.py, and the window in which one is played or read.
// An entry's `game` comes from a sandbox. Here it is only painted, and it runs in a frame with no origin.

const PICTURE_WIDTH = 480;
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

function tag(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// Null if it does not start.
function gameOf({ game, title }) {
  try {
    const { archive, images, buffers } = JSON.parse(game);
    return { archive: { ...readArchive(fromBase64(archive).buffer), title }, images, buffers };
  } catch {
    return null;
  }
}

async function paintPicture(canvas, { archive, images, buffers }) {
  const data = buffers.map(fromBase64);
  const painter = new Painter(canvas.getContext("2d"), archive.size, (bitmap) => Object.assign(canvas, bitmap), () => {});
  const [[frame = {}]] = await Promise.all([unpack(data), ...images.map((each, index) => painter.addImage(each, data[index + 2]))]);
  painter.paint(nextFrame(NO_FRAME, frame).shapes, PICTURE_WIDTH * Math.min(1, archive.size[0] / archive.size[1]));
}

function codeView({ lines }, texts) {
  const line = ([sign, text]) => tag({ "+": "ins", "-": "del" }[sign] ?? "span", {}, `${text}\n`);
  return tag("div", { className: "game-code", tabIndex: 0 }, tag("p", {}, texts.marked), tag("pre", {}, ...lines.map(line)));
}

// Its saves last until it is closed, so that games on one computer share nothing.
const playerFrame = (game, { parts, player }) => gameFrame(player, { game, parts });

// `getPython` gives Python's `parts` and the `player`. `beside` gives what stands next to an entry's game.
function gameCards(entries, texts, getPython, beside = () => null) {
  const press = (text, onclick, more) => tag("button", { type: "button", onclick, ...more }, text);
  const games = entries.map(gameOf);
  let python, dialog;

  async function open(index, isPlayed) {
    const [entry, game] = [entries[index], games[index]?.archive];
    const step = (by) => () => open((index + by + entries.length) % entries.length, isPlayed);
    const keys = game ? keysIn(game, texts).map((key) => tag("kbd", {}, key)) : [];
    const stage = tag("div", { className: "game-stage" }, isPlayed && game ? tag("progress") : codeView(entry, texts));
    if (!dialog?.open) {
      dialog = document.body.appendChild(tag("dialog", { className: "game-window", onclose: ({ target }) => target.remove() }));
      dialog.showModal();
    }
    const bar = tag(
      "div",
      { className: "game-bar" },
      tag("h2", {}, `${index + 1}. ${entry.title}`, entry.author && tag("small", {}, entry.author)),
      keys.length && tag("p", {}, texts.keys, ...keys),
      game ? press(isPlayed ? texts.changes : texts.play, () => open(index, !isPlayed), { className: "game-main" }) : tag("p", {}, texts.noGame),
      press(`← ${texts.previous}`, step(-1)),
      press(`${texts.next} →`, step(1)),
      press(texts.close, () => dialog.close()),
    );
    dialog.ariaLabel = entry.title;
    dialog.replaceChildren(bar, tag("div", { className: "game-body" }, stage, beside(entry)));
    if (!(isPlayed && game)) return stage.firstChild.focus();
    try {
      stage.replaceChildren(playerFrame(game, await (python ??= getPython())));
    } catch (error) {
      python = null;
      stage.textContent = `${texts.noGame} ${error}`;
    }
  }

  return entries.map((entry, index) => {
    const picture = games[index] ? tag("canvas") : tag("p", {}, texts.noGame);
    if (games[index]) paintPicture(picture, games[index]).catch(console.warn);
    return tag(
      "article",
      { className: "game-card" },
      tag("div", { className: "game-picture", onclick: () => open(index, true) }, picture, tag("b", {}, `${index + 1}`)),
      tag("h3", {}, entry.title, entry.author && tag("small", {}, entry.author)),
      tag("p", {}, entry.origin),
      tag(
        "div",
        { className: "game-bar" },
        games[index] && press(texts.play, () => open(index, true), { className: "game-main" }),
        press(texts.changes, () => open(index, false)),
      ),
    );
  });
}
