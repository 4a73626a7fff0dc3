// Shows the pages that inspector/ writes, and sends back what is pressed. It decides nothing.

const MS_PER_STEP = { slowest: 450, quickest: 30 };
const MS_TO_PLAY_ALL = 25000;

function make(tag, className, properties = {}) {
  return Object.assign(document.createElement(tag), { className }, properties);
}

// It outlasts the pages, so that a drag goes on while they are replaced. One step is asked for at a time.
class StepControls {
  element = make("span", "gamekit-step-controls");
  #slider = make("input", "", { type: "range", min: 0 });
  #back = make("button", "gamekit-pill", { textContent: "◀" });
  #forward = make("button", "gamekit-pill", { textContent: "▶" });
  #play = make("button", "gamekit-pill gamekit-main");
  #model;
  #isWaiting = false;
  #isPlaying = false;
  #timer = null;

  constructor(model) {
    this.#model = model;
    this.element.append(this.#back, this.#slider, this.#forward, this.#play);
    this.#slider.oninput = () => this.#move(0, false);
    this.#back.onclick = () => this.#move(-1, false);
    this.#forward.onclick = () => this.#move(1, false);
    this.#play.onclick = () => this.#move(this.#isAtEnd ? -this.#slider.max : 0, !this.#isPlaying);
  }

  get #isAtEnd() {
    return this.#slider.value === this.#slider.max;
  }

  show(steps) {
    const wasWaiting = this.#isWaiting;
    this.#isWaiting = false;
    this.element.hidden = !steps;
    if (!steps) return this.stop();
    this.#slider.max = steps[1] - 1;
    if (!wasWaiting) this.#slider.value = steps[0];
    this.#move(0, this.#isPlaying);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#isPlaying = false;
  }

  #move(by, isPlaying) {
    const [texts, [shown, count]] = [this.#model.get("texts"), this.#model.get("page").steps];
    this.stop();
    this.#slider.valueAsNumber += by;
    this.#isPlaying = isPlaying && !this.#isAtEnd;
    this.#play.textContent = this.#isPlaying ? texts.pause : texts.play;
    this.#back.ariaLabel = this.#back.title = texts.back;
    this.#forward.ariaLabel = this.#forward.title = this.#slider.ariaLabel = texts.forward;
    if (this.#isWaiting) return;
    if (this.#slider.valueAsNumber !== shown) {
      this.#isWaiting = true;
      this.#model.send({ step: this.#slider.valueAsNumber });
    } else if (this.#isPlaying) {
      const wait = Math.max(MS_PER_STEP.quickest, Math.min(MS_PER_STEP.slowest, MS_TO_PLAY_ALL / count));
      this.#timer = setTimeout(() => this.#move(1, true), wait);
    }
  }
}

// The picture of a moment. It lies over the game's own, or else above the page.
function stillPicture(model, el) {
  const [holder, canvas, label] = [make("div", "gamekit-still"), make("canvas", ""), make("span", "")];
  holder.append(canvas, label);
  let painter = null;
  return async () => {
    const picture = model.get("picture");
    if (!picture.size) return holder.remove();
    const resize = (bitmap) => Object.assign(canvas, bitmap);
    painter ??= new Painter(canvas.getContext("2d"), picture.size, resize, () => {});
    const images = picture.images.map(
      (image, index) => painter.imageKeys.includes(image.key) || painter.addImage(image, picture.buffers[index + 2]),
    );
    const [[frame]] = await Promise.all([unpack(picture.buffers), ...images]);
    if (picture !== model.get("picture")) return;
    (el.closest(".gamekit")?.querySelector(".gamekit-input-overlay") ?? el).prepend(holder);
    label.textContent = picture.label;
    painter.paint(nextFrame(NO_FRAME, frame).shapes, holder.offsetWidth);
  };
}

// While the inspector is open, a click on the game asks what is there. A printed line can always be asked about.
function listenToGame(el, ask, signal) {
  const within = (event, selector) => el.closest(".gamekit")?.contains(event.target) && event.target.closest(selector);
  const hear = (event) => {
    const printed = within(event, "[data-printed]");
    const sheet = el.dataset.view && within(event, ".gamekit-input-overlay");
    const isPress = event.type === "click" || event.key === "Enter";
    if (printed && isPress && getSelection().isCollapsed) ask({ printed: Number(printed.dataset.printed) });
    if (!sheet || event.type === "keydown" || event.target !== sheet) return;
    event.stopPropagation();
    const { left, top, width, height } = sheet.getBoundingClientRect();
    if (isPress) ask({ pick: [(event.clientX - left) / width, (event.clientY - top) / height] });
  };
  for (const type of ["pointerdown", "pointerup", "click", "keydown"]) addEventListener(type, hear, { capture: true, signal });
}

function keepInSight(line) {
  const listing = line.closest(".gamekit-listing");
  const [inner, outer] = [line.getBoundingClientRect(), listing.getBoundingClientRect()];
  const margin = Math.min(inner.height, 20);
  listing.scrollTop += Math.max(0, inner.bottom + margin - outer.bottom) || Math.min(0, inner.top - margin - outer.top);
}

export default {
  render({ model, el }) {
    const stop = new AbortController();
    const [bar, buttons, body] = [make("div", "gamekit-bar"), make("span", ""), make("div", "gamekit-scroller")];
    const working = make("div", "gamekit-working", { role: "status" });
    const [controls, paint] = [new StepControls(model), stillPicture(model, el)];
    // Mathematics is looked for in a page's text, and a pupil's may have dollar signs.
    el.classList.add("gamekit-inspector", "tex2jax_ignore", "mathjax_ignore");
    bar.append(buttons, controls.element);
    el.append(bar, body, working);
    const ask = (message) => {
      working.textContent = model.get("texts").working;
      model.send(message);
    };
    let identity = null;
    const show = () => {
      const page = model.get("page");
      const focused = el.contains(document.activeElement) && document.activeElement.dataset.ask;
      const scrolled = page.steps && body.querySelector(".gamekit-listing")?.scrollTop;
      const isNew = identity !== page.identity;
      if (isNew) body.scrollTop = 0;
      identity = page.identity;
      const shape = el.closest(".gamekit")?.querySelector(".gamekit-toolbar")?.style.getPropertyValue("--gamekit-shape");
      if (shape) el.closest(".gamekit").style.setProperty("--gamekit-shape", shape);
      if (page.view) el.dataset.view = page.view;
      else delete el.dataset.view;
      [buttons.innerHTML, body.innerHTML, working.textContent] = [page.bar ?? "", page.body ?? "", ""];
      controls.show(page.steps);
      body.querySelector(".gamekit-listing")?.scrollTo(0, scrolled || 0);
      const marked = body.querySelector(".gamekit-marked, .gamekit-done, .gamekit-failed, .gamekit-not-run");
      if (marked) keepInSight(marked);
      // In a cell, it opens under the game, which may be at the bottom of the window.
      if (isNew && page.view && page.view !== "call") requestAnimationFrame(() => el.scrollIntoView({ block: "nearest" }));
      const usable = [...el.querySelectorAll("[data-ask]:enabled")];
      if (focused) (usable.find((each) => each.dataset.ask === focused) ?? usable[0])?.focus({ preventScroll: true });
    };
    el.onclick = async ({ target }) => {
      const { ask: key, cell: wanted, line } = target.closest("button")?.dataset ?? {};
      if (key) ask({ ask: key });
      const notebook = wanted && (await notebookOf(model, el));
      const isIt = ({ model }) => model.id === wanted || model.sharedModel.getSource() === wanted;
      const cell = notebook && notebook.content.widgets.find(isIt);
      if (cell) showCell(notebook, cell, Number(line));
    };
    // JupyterLab would take an arrow or Enter for a command.
    el.dataset.lmSuppressShortcuts = "true";
    listenToGame(el, ask, stop.signal);
    model.on("change:page", show);
    model.on("change:picture", paint);
    show();
    requestAnimationFrame(paint);
    return () => {
      stop.abort();
      controls.stop();
    };
  },
};
