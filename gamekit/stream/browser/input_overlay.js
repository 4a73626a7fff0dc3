// The clear sheet over the canvas. It holds what a canvas cannot give to a keyboard or a screen reader.

function element(tag, className, attributes = {}) {
  const made = Object.assign(document.createElement(tag), { className });
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

class InputOverlay {
  sheet = element("div", "gamekit-input-overlay", { tabindex: 0, role: "application" });
  #buttons = element("div", "gamekit-mirrors");
  #voice = element("div", "gamekit-voice", { "aria-live": "polite" });
  #frame = NO_FRAME;
  #size;
  #press;

  // `press` gets the middle of a button that was used from the keyboard, as fractions of the game's size.
  constructor(size, press) {
    this.#size = size;
    this.#press = press;
    this.sheet.style.aspectRatio = size.join(" / ");
    this.sheet.append(this.#buttons, this.#voice);
  }

  showState(state, texts) {
    if (this.sheet.dataset.state === state && this.sheet.getAttribute("aria-label") === texts.name) return;
    this.sheet.dataset.state = state;
    this.sheet.setAttribute("aria-label", texts.name);
  }

  showFrame(frame) {
    const last = this.#frame;
    this.#frame = frame;
    if (frame.buttons !== last.buttons) this.#mirror(frame.buttons);
    if (frame.spoken !== last.spoken) this.#say(frame.spoken);
    if (frame.dialog === last.dialog) return;
    this.#buttons.setAttribute("role", frame.dialog ? "alertdialog" : "group");
    this.#buttons.setAttribute("aria-label", frame.dialog ? frame.spoken.at(-1) : "");
    if (this.sheet.contains(document.activeElement)) {
      ((frame.dialog && this.#buttons.firstChild) || this.sheet).focus({ preventScroll: true });
    }
  }

  // A line that stays is left alone, so that only news is read out.
  #say(texts) {
    const lines = [...this.#voice.children];
    for (const line of lines) if (!texts.includes(line.textContent)) line.remove();
    for (const text of new Set(texts)) {
      if (lines.some((line) => line.textContent === text)) continue;
      this.#voice.append(Object.assign(element("p", ""), { textContent: text }));
    }
  }

  // Elements are reused, so that one with the focus keeps it while its button moves.
  #mirror(buttons) {
    const [fullWidth, fullHeight] = this.#size;
    const mirrors = this.#buttons.children;
    while (mirrors.length > buttons.length) {
      if (mirrors[mirrors.length - 1] === document.activeElement) this.sheet.focus({ preventScroll: true });
      mirrors[mirrors.length - 1].remove();
    }
    buttons.forEach(([x, y, width, height, label], index) => {
      const mirror = mirrors[index] ?? this.#buttons.appendChild(element("button", "", { type: "button" }));
      mirror.textContent = label;
      mirror.onclick = () => this.#press((x + width / 2) / fullWidth, (y + height / 2) / fullHeight);
      Object.assign(mirror.style, {
        left: `${(100 * x) / fullWidth}%`,
        top: `${(100 * y) / fullHeight}%`,
        width: `${(100 * width) / fullWidth}%`,
        height: `${(100 * height) / fullHeight}%`,
      });
    });
  }
}
