// Keys for a touch screen, in a group for each thumb. The style sheet hides them where there is none.

const ARROW_TURNS = { up: 0, right: 90, down: 180, left: 270 };

// The arrows make one group and the other keys another, in the order that the game gives them.
function thumbGroups(keys) {
  const arrows = keys.filter((key) => key in ARROW_TURNS);
  const others = keys.filter((key) => !(key in ARROW_TURNS));
  if (arrows.length && others.length) return keys[0] in ARROW_TURNS ? [arrows, others] : [others, arrows];
  if (arrows.length === 4) return [[], arrows];
  const sideways = arrows.filter((key) => key === "left" || key === "right");
  if (arrows.length === 3) return [sideways, arrows.filter((key) => !sideways.includes(key))];
  const half = Math.floor(keys.length / 2);
  const ordered = sideways.length === 2 ? ["left", "right"] : keys;
  return [ordered.slice(0, half), ordered.slice(half)];
}

class Pad {
  element = element("div", "gamekit-pad");
  #game;
  #keyboard;
  #keys = "";
  #fingers = new Map();

  constructor(game, keyboard) {
    this.#game = game;
    this.#keyboard = keyboard;
    const on = (type, listener) => this.element.addEventListener(type, listener, { passive: false });
    on("pointerdown", (event) => this.#down(event));
    // A thumb rolls from one key to the next without lifting.
    on("pointermove", (event) => this.#fingers.has(event.pointerId) && this.#put(event.pointerId, this.#under(event)));
    for (const type of ["pointerup", "pointercancel"]) on(type, (event) => this.#up(event.pointerId));
    // A long or a double touch would otherwise zoom, select, open a menu or take the focus.
    for (const type of ["touchstart", "mousedown", "contextmenu"]) {
      on(type, (event) => {
        if (!event.target.dataset.key) return;
        event.preventDefault();
        event.stopPropagation();
      });
    }
  }

  show(keys, texts) {
    if (this.#keys === (this.#keys = JSON.stringify([keys, texts.space]))) return;
    const groups = keys.length ? thumbGroups(keys) : [];
    this.element.replaceChildren(...groups.map((group) => this.#group(group, texts)));
  }

  #group(keys, texts) {
    const group = element("div", "gamekit-thumb");
    const has = (...wanted) => wanted.every((key) => keys.includes(key));
    const upAndDown = keys.length === 2 && (has("up", "down") || has("w", "s"));
    const cross = keys.length > 2 && keys.every((key) => key in ARROW_TURNS);
    group.dataset.shape = cross ? "cross" : upAndDown ? "column" : "row";
    for (const key of keys) {
      const label = key === "space" ? texts.space : key;
      const button = element("button", "", { type: "button", tabindex: -1, "data-key": key, "aria-label": label });
      button.append(key in ARROW_TURNS ? icon("M12 4 21 18H3z", ARROW_TURNS[key]) : label);
      button.classList.toggle("gamekit-word", !(key in ARROW_TURNS) && label.length > 1);
      group.append(button);
    }
    return group;
  }

  #down(event) {
    if (!event.target.dataset.key) return;
    this.#game.sheet.focus({ preventScroll: true });
    this.#game.play();
    this.#put(event.pointerId, event.target);
    event.target.setPointerCapture(event.pointerId);
  }

  // A thumb that drifts off its key, and on to no other, keeps it down.
  #under({ clientX, clientY, pointerId }) {
    const found = document.elementFromPoint(clientX, clientY);
    return this.element.contains(found) && found.dataset.key ? found : this.#fingers.get(pointerId);
  }

  #put(finger, button) {
    if (this.#fingers.get(finger) === button) return;
    this.#up(finger);
    this.#fingers.set(finger, button);
    button.classList.add("gamekit-held");
    this.#keyboard.hold(finger, button.dataset.key);
  }

  #up(finger) {
    this.#fingers.get(finger)?.classList.remove("gamekit-held");
    this.#fingers.delete(finger);
    this.#keyboard.letGo(finger);
  }
}
