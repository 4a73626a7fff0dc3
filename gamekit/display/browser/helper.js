// Joins the parts, and decides when a game plays and when it pauses.

const SLOW_ANSWER_MS = 1000;
const NO_ANSWER_MS = 3000;
const GAME_STARTED = "gamekit-started";
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

class GameOnPage {
  playing;
  #model;
  #painter;
  #glass;
  #pointer;
  #keyboard;
  #playback = new Playback();
  #everPlayed;
  #inSight = true;
  #width = 0;
  #painted = null;
  #lastInput = performance.now();
  #lastFrame = null;
  #frameRequest = null;
  #watchdog = null;
  #stalled = false;
  #reading = Promise.resolve();
  #complaints = new Set();

  constructor(model, canvas, parent, signal) {
    this.#model = model;
    this.#everPlayed = model.get("seen_before");
    this.playing = !this.has("update");
    this.#painter = new Painter(canvas, model.get("size"), (what) => this.#complain(what));
    this.#glass = new Glass(model.get("size"), (x, y) => this.#pressButton(x, y));
    const sheet = this.#glass.sheet;
    sheet.classList.toggle("gamekit-drags", this.has("drag") || this.has("drop"));
    parent.append(sheet);
    this.#pointer = new Pointer(sheet, this, signal);
    this.#keyboard = new Keyboard(sheet, this, signal);
    // Of two cells that show one game, the first is the one to scroll to.
    if (model.get("calls_reader") && !this.#everPlayed && !canvas.gamekitShown) callReader(sheet, signal);
    canvas.gamekitShown = true;
    this.#listen(canvas, signal);
    this.#sync();
  }

  get congested() {
    return this.#playback.congested;
  }

  has(role) {
    return this.#model.get("roles").includes(role);
  }

  play() {
    this.#noteInput();
    if (this.playing && !this.#stalled) return;
    this.playing = this.#everPlayed = true;
    this.#sync();
  }

  pause({ stalled = false } = {}) {
    if (!this.playing || !this.has("update")) return;
    this.#pointer.release();
    this.#keyboard.release();
    this.playing = false;
    this.#sync({ stalled });
  }

  // Give the keyboard back to the notebook.
  leave() {
    this.pause();
    const sheet = this.#glass.sheet;
    document.activeElement.blur();
    sheet.closest(".jp-Cell")?.focus({ preventScroll: true });
  }

  sendMouse(type, { x, y, button }) {
    const picture = this.#glass.sheet.closest(".gamekit-surface").querySelector(".gamekit-picture");
    this.#noteInput();
    picture.id = JSON.stringify(this.#stamp("input"));
    picture.dispatchEvent(new MouseEvent(type, { clientX: Math.round(x), clientY: Math.round(y), button }));
    picture.removeAttribute("id");
  }

  sendKey(type, key) {
    this.#noteInput();
    this.#tell({ type, key, stamp: this.#stamp("input") });
  }

  #listen(canvas, signal) {
    const sheet = this.#glass.sheet;
    const wake = () => this.#wake();
    const repaint = () => {
      this.#painted = null;
      this.#wake();
    };
    // Messages are read one after another, though unpacking each takes a moment.
    const read = (message, buffers) => {
      this.#reading = this.#reading.then(() => this.#read(message, buffers)).catch((error) => this.#complain(error));
    };
    const sight = new IntersectionObserver((entries) => {
      this.#inSight = entries.at(-1).isIntersecting;
      this.#pauseIfUnwatched();
    });
    const size = new ResizeObserver(([entry]) => {
      this.#width = entry.contentRect.width || this.#width;
      repaint();
    });
    sight.observe(sheet);
    size.observe(sheet);
    this.#model.on("msg:custom", read);
    this.#model.on("change:texts", wake);
    canvas.on("change:width change:height", repaint);
    // Zooming, or moving to another screen, changes the pixel ratio.
    window.addEventListener("resize", repaint, { signal });
    document.addEventListener("visibilitychange", () => this.#pauseIfUnwatched(), { signal });
    window.addEventListener("pagehide", () => this.pause(), { signal });
    window.addEventListener("offline", () => this.pause(), { signal });
    window.addEventListener(GAME_STARTED, (event) => event.detail !== this && this.pause(), { signal });
    CALM.addEventListener("change", () => this.#playback.connected && this.#sync(), { signal });
    signal.addEventListener("abort", () => {
      if (this.#playback.moving) this.pause();
      sight.disconnect();
      size.disconnect();
      this.#model.off("msg:custom", read);
      this.#model.off("change:texts", wake);
      canvas.off("change:width change:height", repaint);
      clearTimeout(this.#watchdog);
      cancelAnimationFrame(this.#frameRequest);
      this.#wake = () => {};
    });
  }

  async #read(message, buffers) {
    const playback = this.#playback;
    if (message.page !== playback.page) {
      if (message.type === "frames" && playback.giveWay()) this.playing = false;
    } else if (message.type === "play") {
      this.play();
    } else if (message.type === "pause") {
      this.pause();
    } else {
      const loading = message.images.map((image, index) => this.#painter.addImage(image, buffers[index + 2]));
      const [changes] = await Promise.all([unpack(buffers), ...loading]);
      this.#stalled = false;
      if (!playback.accept(message, changes) && playback.connected) {
        playback.giveWay();
        this.#sync();
      }
      this.#pauseIfUnwatched();
    }
    this.#wake();
  }

  #tell(message) {
    try {
      this.#model.send(message);
    } catch {
      // The kernel has been restarted or shut down. The silence that follows tells the player.
    }
  }

  #sync({ stalled = false } = {}) {
    const details = { play: this.playing, stalled, images: this.#painter.imageKeys, calm: CALM.matches };
    this.#tell({ type: "sync", stamp: this.#stamp("sync"), ...details });
  }

  #stamp(kind) {
    this.#wake();
    return this.#playback.stamp(kind);
  }

  #noteInput() {
    this.#lastInput = performance.now();
    window.dispatchEvent(new CustomEvent(GAME_STARTED, { detail: this }));
  }

  #pressButton(across, down) {
    if (!this.playing) return this.play();
    const box = this.#glass.sheet.getBoundingClientRect();
    const place = { x: box.left + across * box.width, y: box.top + down * box.height, button: 0 };
    this.sendMouse("mousedown", place);
    this.sendMouse("mouseup", place);
  }

  #pauseIfUnwatched() {
    const idle = performance.now() - this.#lastInput > this.#model.get("idle_seconds") * 1000;
    if (this.#playback.moving && (document.hidden || !this.#inSight || idle)) this.pause();
  }

  #complain(what) {
    if (this.#complaints.size >= 5 || this.#complaints.has(`${what}`)) return;
    this.#complaints.add(`${what}`);
    this.#tell({ type: "trouble", what: `${what}` });
  }

  #wake = () => {
    this.#frameRequest ??= requestAnimationFrame((now) => this.#onFrame(now));
  };

  #onFrame(now) {
    const playback = this.#playback;
    this.#frameRequest = null;
    playback.advance(this.playing && this.#lastFrame ? playback.steady(now - this.#lastFrame) : 0);
    this.#showFrame(playback.shown);
    this.#pauseIfUnwatched();
    if (this.playing && playback.wantsMore) this.#tell({ type: "more", stamp: this.#stamp("more") });
    this.#checkSilence();
    this.#glass.showState(this.#state, this.#model.get("texts"));
    const running = this.playing && playback.moving && !this.#stalled;
    this.#lastFrame = running ? now : null;
    if (running) this.#wake();
    clearTimeout(this.#watchdog);
    if (playback.waiting && !this.#stalled) this.#watchdog = setTimeout(this.#wake, SLOW_ANSWER_MS / 4);
  }

  #showFrame(frame) {
    // Two cells that show one game share its canvas, so only the one that has the game paints.
    if (!this.#playback.connected) return;
    if (frame.shapes !== this.#painted) this.#painter.paint(frame.shapes, this.#width);
    this.#painted = frame.shapes;
    this.#glass.showFrame(frame);
  }

  #checkSilence() {
    if (this.#stalled || this.#playback.silence < NO_ANSWER_MS) return;
    this.#stalled = true;
    // Either way a sync goes out, in case the last request was lost with the connection.
    if (this.playing && this.has("update")) this.pause({ stalled: true });
    else this.#sync();
  }

  get #state() {
    const playback = this.#playback;
    if (this.#stalled && playback.connected) return "lost";
    if (playback.silence > SLOW_ANSWER_MS || (playback.waiting && !playback.connected)) return "waiting";
    if (playback.failed && playback.atFrontier) return "failed";
    if (this.playing) return "playing";
    return this.#everPlayed ? "paused" : "ready";
  }
}

export default {
  async render({ model, el }) {
    const canvas = await model.widget_manager.get_model(model.get("canvas_id"));
    letTabIconsBeCached();
    const stop = new AbortController();
    new GameOnPage(model, canvas, el, stop.signal);
    return () => stop.abort();
  },
};
