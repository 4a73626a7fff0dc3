// Turns mice, fingers and keys into the few events that a game needs, in order.

const LEAST_MS_BETWEEN_MOVES = 33;
const KEY_NAMES = { " ": "space", ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };
const NOTEBOOK_KEYS = /^(Tab|Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|F\d+)$/;

class Pointer {
  #sheet;
  #game;
  #held = null;
  #waking = null;
  #moveTimer = null;
  #moved = false;

  constructor(sheet, game, signal) {
    this.#sheet = sheet;
    this.#game = game;
    const on = (type, listener) => sheet.addEventListener(type, listener, { signal });
    on("pointerdown", (event) => this.#down(event));
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#up(event));
    on("pointercancel", (event) => event.pointerId === this.#held?.id && this.release());
    // Windows opens the menu on release, when the pointer may be far from the game.
    const noMenu = (event) => {
      if (!sheet.contains(event.target) && !(event.timeStamp - this.#releasedAt < 100)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    window.addEventListener("contextmenu", noMenu, { signal, capture: true });
  }

  #releasedAt = -Infinity;

  release() {
    const held = this.#held;
    clearTimeout(this.#moveTimer);
    if (this.#moved) this.#send("move");
    if (held && (this.#game.has("drag") || this.#game.has("drop"))) this.#send("release");
    this.#held = this.#moveTimer = null;
  }

  #down(event) {
    if (event.button !== 0 && event.button !== 2) return;
    this.#sheet.focus({ preventScroll: true });
    this.release();
    // A finger that lands on a paused game may only be scrolling the page, so it counts when it lifts.
    if (!this.#game.playing) return void (this.#waking = event.pointerId);
    this.#held = { id: event.pointerId, button: event.button, x: event.clientX, y: event.clientY };
    this.#send("press");
    this.#sheet.setPointerCapture(event.pointerId);
  }

  #move(event) {
    if (event.pointerId !== this.#held?.id) return;
    Object.assign(this.#held, { x: event.clientX, y: event.clientY });
    this.#moved = this.#game.has("drag");
    if (!this.#moveTimer) this.#sendMove();
  }

  #sendMove() {
    this.#moveTimer = this.#moved ? setTimeout(() => this.#sendMove(), LEAST_MS_BETWEEN_MOVES) : null;
    // A kernel that is behind gets the latest place when it has caught up, not every place on the way.
    if (this.#moved && !this.#game.congested) this.#send("move");
  }

  #up(event) {
    if (event.pointerId === this.#waking) this.#game.play();
    this.#waking = null;
    if (event.pointerId !== this.#held?.id) return;
    Object.assign(this.#held, { x: event.clientX, y: event.clientY });
    if (this.#held.button === 2) this.#releasedAt = event.timeStamp;
    this.release();
  }

  #send(type) {
    this.#moved = false;
    this.#game.sendMouse(type, this.#held);
  }
}

class Keyboard {
  #sheet;
  #game;
  #held = new Map();

  constructor(sheet, game, signal) {
    this.#sheet = sheet;
    this.#game = game;
    // Caught on the way down from the window, before JupyterLab can take a letter as a command.
    window.addEventListener("keydown", (event) => this.#down(event), { signal, capture: true });
    window.addEventListener("keyup", (event) => this.#up(event.code), { signal, capture: true });
    sheet.addEventListener("blur", () => this.release(), { signal });
  }

  release() {
    for (const code of [...this.#held.keys()]) this.#up(code);
  }

  #down(event) {
    const game = this.#game;
    const isShortcut = event.metaKey || event.ctrlKey || event.altKey;
    const isLetterWithAlt = event.getModifierState("AltGraph") || (event.altKey && /^[^\0-\x7f]$/.test(event.key));
    if (!this.#sheet.contains(event.target) || NOTEBOOK_KEYS.test(event.key)) return;
    if ((isShortcut && !isLetterWithAlt) || (event.shiftKey && event.key === "Enter")) return;
    const activates = event.key === "Enter" || event.key === " ";
    if (!game.playing && !activates) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (event.key === "Escape") game.leave();
    else if (!game.playing) game.play();
    else if (event.target !== this.#sheet && activates) event.target.click();
    else this.#press(event);
  }

  #press(event) {
    const key = KEY_NAMES[event.key] ?? event.key.toLowerCase();
    this.#sheet.focus({ preventScroll: true });
    this.#held.set(event.code, key);
    this.#game.sendKey("key_down", key);
  }

  #up(code) {
    if (this.#held.has(code)) this.#game.sendKey("key_up", this.#held.get(code));
    this.#held.delete(code);
  }
}
