// All that stands round the picture: a strip for the sign and two switches, and the way to fill the screen.

const SVG = "http://www.w3.org/2000/svg";
const LOUDSPEAKER = "M3 9h4l5-4v14l-5-4H3z";
const ICONS = {
  mute: `${LOUDSPEAKER}M15 9q3 3 0 6q3-3 0-6M18 6q6 6 0 12q6-6 0-12`,
  unmute: `${LOUDSPEAKER}M16 9l6 6M22 9l-6 6`,
  fill: "M4 9V4h5H4zM15 4h5v5V4zM20 15v5h-5h5zM9 20H4v-5v5z",
  unfill: "M9 4v5H4h5zM20 9h-5V4v5zM15 20v-5h5h-5zM4 15h5v5v-5z",
};
const PHONE_SIDEWAYS = matchMedia("(pointer: coarse) and (orientation: landscape) and (max-height: 500px)");
// In real full screen, Safari takes quick taps for typing, and warns of a fake keyboard. An iPad says that it is a Mac.
const IS_IPAD = /iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

function icon(outline, degrees = 0) {
  const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  picture.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", outline);
  path.setAttribute("transform", `rotate(${degrees} 12 12)`);
  picture.append(path);
  return picture;
}

class Toolbar {
  // A modal dialog covers the window from wherever it is, even on an iPhone or in a frame, which have no
  // full screen to give. While closed it is shown as a plain box.
  element = element("dialog", "gamekit-toolbar", { role: "group" });
  #inside = element("div", "gamekit-inside");
  #screen = element("div", "gamekit-screen");
  #sign = element("div", "gamekit-status", { role: "status" });
  #muteButton = element("button", "gamekit-mute", { type: "button" });
  #fillButton = element("button", "gamekit-fill", { type: "button" });
  #copy = element("canvas", "gamekit-copy");
  #game;
  #state = "";
  #offeredToFill = false;

  constructor(game, size, toggleMute) {
    this.#game = game;
    const strip = element("div", "gamekit-strip");
    strip.append(this.#sign, this.#muteButton, this.#fillButton);
    this.#screen.append(game.sheet);
    this.#inside.append(this.#screen, strip);
    this.element.append(this.#inside);
    this.element.style.setProperty("--gamekit-shape", size[0] / size[1]);
    this.#sign.onclick = () => game.play();
    this.#muteButton.onclick = toggleMute;
    this.#fillButton.onclick = () => (this.filling ? this.unfill() : this.fill());
    // A game in play keeps the keyboard.
    strip.onmousedown = (event) => event.preventDefault();
    this.element.onclose = () => this.filling || this.#unfilled();
    this.#inside.onfullscreenchange = () => document.fullscreenElement || this.unfill();
  }

  get filling() {
    return this.element.open;
  }

  add(...parts) {
    this.#screen.after(...parts);
  }

  fill() {
    this.#offeredToFill = true;
    this.#game.sheet.prepend(this.#copy);
    this.element.showModal();
    if (!IS_IPAD) this.#inside.requestFullscreen?.({ navigationUI: "hide" }).catch(() => {});
    this.#game.focus();
    this.#game.repaint();
  }

  // A phone held sideways has no room for a page round the game. Whoever goes back is not asked again.
  fillIfCramped() {
    if (PHONE_SIDEWAYS.matches && !this.#offeredToFill) this.fill();
  }

  unfill() {
    this.element.close();
  }

  // The host's canvas may be anywhere on the page, so a full screen shows a copy of it.
  painted(canvas) {
    if (!this.filling) return;
    const { width, height } = canvas;
    if (this.#copy.width !== width || this.#copy.height !== height) Object.assign(this.#copy, { width, height });
    this.#copy.getContext("2d").drawImage(canvas, 0, 0);
  }

  show(state, muted, texts) {
    // The error is written beside the game.
    if (state === "failed" && this.#state !== state) this.unfill();
    this.#sign.dataset.state = this.#state = state;
    const sign = texts[state] ?? "";
    if (this.#sign.textContent !== sign) this.#sign.textContent = sign;
    this.#label(this.#muteButton, muted ? "unmute" : "mute", texts);
    this.#label(this.#fillButton, this.filling ? "unfill" : "fill", texts);
  }

  #label(button, action, texts) {
    const title = texts[action] ?? action;
    if (button.title === title) return;
    button.title = title;
    button.setAttribute("aria-label", title);
    button.replaceChildren(icon(ICONS[action]));
  }

  #unfilled() {
    if (document.fullscreenElement === this.#inside) document.exitFullscreen().catch(() => {});
    this.#copy.remove();
    if (this.#state !== "failed") this.#game.pause();
    this.#game.repaint();
  }
}
