// Turns mice, fingers and keys into the few events that a game needs, in order.

const LEAST_MS_BETWEEN_MOVES = 33;
const KEY_NAMES = { " ": "space", ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };
const NOTEBOOK_KEYS = /^(Tab|Control|Alt|AltGraph|Meta|CapsLock|Dead|F\d+)$/;

class Pointer {
  #sheet;
  #game;
  #held = null;
  #place = null;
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
    // A quick hand is off the edge between two moves, and a bat should still reach the wall.
    on("pointerleave", (event) => event.pointerType === "mouse" && this.#move(event));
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

  // Where it was last seen, pressed or not.
  get place() {
    return this.#place;
  }

  // The game has begun to follow the pointer, or gone on after a pause.
  catchUp() {
    this.#moved = this.#place !== null && this.#isWanted;
    if (!this.#moveTimer) this.#sendMove();
  }

  get #isWanted() {
    return this.#game.followsPointer || (this.#held !== null && this.#game.has("drag"));
  }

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
    this.#place = { button: event.button, x: event.clientX, y: event.clientY };
    // A finger that lands on a paused game may only be scrolling the page, so it counts when it lifts.
    if (!this.#game.playing) return void (this.#waking = event.pointerId);
    this.#held = { id: event.pointerId, button: event.button };
    this.#send("press");
    this.#sheet.setPointerCapture(event.pointerId);
  }

  #move(event) {
    if (this.#held && event.pointerId !== this.#held.id) return;
    this.#place = { button: this.#held?.button ?? 0, x: event.clientX, y: event.clientY };
    this.catchUp();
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
    Object.assign(this.#place, { x: event.clientX, y: event.clientY });
    if (this.#held.button === 2) this.#releasedAt = event.timeStamp;
    this.release();
  }

  #send(type) {
    this.#moved = false;
    this.#game.sendMouse(type, this.#place, this.#held !== null);
  }
}

class Keyboard {
  #sheet;
  #game;
  #question;
  #held = new Map();

  constructor(sheet, game, question, signal) {
    this.#sheet = sheet;
    this.#question = question;
    this.#game = game;
    // Caught on the way down from the window, before JupyterLab can take a letter as a command.
    window.addEventListener("keydown", (event) => this.#down(event), { signal, capture: true });
    window.addEventListener("keyup", (event) => this.letGo(event.code), { signal, capture: true });
    sheet.addEventListener("blur", () => this.release(), { signal });
  }

  release() {
    for (const code of [...this.#held.keys()]) this.letGo(code);
  }

  // `source` is a key's code, or a finger on the pad. Two of them may hold one key, as both Shifts do.
  hold(source, key) {
    const isDown = [...this.#held.values()].includes(key);
    this.#held.set(source, key);
    if (!isDown) this.#game.sendKey("key_down", key);
  }

  letGo(source) {
    const key = this.#held.get(source);
    if (this.#held.delete(source) && ![...this.#held.values()].includes(key)) this.#game.sendKey("key_up", key);
  }

  #down(event) {
    const game = this.#game;
    const isShortcut = event.metaKey || event.ctrlKey || event.altKey;
    const isLetterWithAlt = event.getModifierState("AltGraph") || (event.altKey && /^[^\0-\x7f]$/.test(event.key));
    const isTyping = this.#question.element.contains(event.target);
    if (!(isTyping || this.#sheet.contains(event.target)) || NOTEBOOK_KEYS.test(event.key)) return;
    if ((isShortcut && !isLetterWithAlt) || (event.shiftKey && event.key === "Enter")) return;
    if (isTyping && event.key !== "Escape") return this.#type(event);
    // It may be the start of Shift+Enter or Shift+Tab, so the page hears it too and the focus stays.
    if (event.key === "Shift") return void (game.playing && !event.repeat && this.hold(event.code, "shift"));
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
    // A key that is still noted as down lost its release, as happens under Command on a Mac.
    this.letGo(event.code);
    this.hold(event.code, key);
  }

  #type(event) {
    event.stopPropagation();
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    this.#question.submit();
  }
}
