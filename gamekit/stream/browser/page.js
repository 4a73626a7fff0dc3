// Joins the parts, and decides when a game plays and when it pauses.

const SLOW_ANSWER_MS = 1000;
const NO_ANSWER_MS = 3000;
const GAME_STARTED = "gamekit-started";
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

// All that a host must give is in the first line of `HOST`. It hands the kernel's messages to `receive`.
// Its canvas lies at the top of `parent`, at its full width. What the game adds goes over and under that.
const HOST = {
  parent: null, context: null, size: null, roles: [], texts: {}, send: null,
  seenBefore: false,
  // Not so in JupyterLab, even with no server: each message to a kernel makes it redraw its toolbar.
  hasCheapMessages: false,
  idleSeconds: 180,
  // Ends the game's life on the page.
  signal: new AbortController().signal,
  resize(bitmap) {
    Object.assign(this.context.canvas, bitmap);
  },
  painted() {},
  // The player has pressed Escape.
  left() {},
};

class GameOnPage {
  playing;
  #host;
  #painter;
  #overlay;
  #pointer;
  #keyboard;
  #toolbar;
  #pad;
  #question;
  #speaker;
  #muted = false;
  #cues = new Cues();
  #steeredBy = [];
  #playback = new Playback();
  #everPlayed;
  #inSight = true;
  // A game with no `update` never pauses, but its music must stop when the player turns away.
  #attended = false;
  #width = 0;
  #painted = null;
  #lastInput = performance.now();
  #lastFrame = null;
  #frameRequest = null;
  #watchdog = null;
  #stalled = false;
  #reading = Promise.resolve();
  #complaints = new Set();

  // The host's own object is read each time, so it may change its `texts`.
  constructor(host) {
    for (const [name, usual] of Object.entries(HOST)) if (!(name in host)) host[name] = usual;
    this.#host = host;
    this.#playback.hasCheapMessages = host.hasCheapMessages;
    this.playing = !this.has("update");
    this.#everPlayed = host.seenBefore || this.playing;
    const resize = (bitmap) => host.resize(bitmap);
    this.#painter = new Painter(host.context, host.size, resize, (what) => this.#complain(what));
    this.#overlay = new InputOverlay(host.size, (x, y) => this.#pressButton(x, y));
    const showMuted = (muted) => {
      this.#muted = muted;
      this.#wake();
    };
    this.#speaker = new Speaker((what) => this.#complain(what, "sound"), showMuted, host.signal);
    this.#question = new Question(this);
    this.#pointer = new Pointer(this.sheet, this, host.signal);
    this.#keyboard = new Keyboard(this.sheet, this, this.#question, host.signal);
    this.#pad = new Pad(this, this.#keyboard);
    this.#toolbar = new Toolbar(this, host.size, () => this.#toggleMute());
    this.#toolbar.add(this.#question.element, this.#pad.element);
    this.#steerBy([]);
    host.parent.append(this.#toolbar.element);
    this.#listen(host.signal);
    this.#sync();
  }

  get sheet() {
    return this.#overlay.sheet;
  }

  get congested() {
    return this.#playback.congested;
  }

  get followsPointer() {
    return this.playing && this.#steeredBy.includes("mouse") && !this.#playback.shown.dialog;
  }

  has(role) {
    return this.#host.roles.includes(role);
  }

  play() {
    this.#noteInput();
    if (this.playing && !this.#stalled) return;
    this.playing = this.#everPlayed = true;
    this.#sync();
    this.#pointer.catchUp();
    if (document.activeElement === this.sheet) this.focus();
  }

  // Take the game over from another page that shows it.
  claim() {
    if (!this.#playback.connected) this.#sync();
  }

  // A text game has no clock to stop, and pauses only when it is `asked` to, for a rewind.
  pause({ stalled = false, asked = false } = {}) {
    this.#attended = false;
    this.#speaker.loop(null);
    if (!this.playing || !(this.has("update") || (asked && this.has("program")))) return;
    this.#pointer.release();
    this.#keyboard.release();
    this.#speaker.stop();
    this.playing = false;
    this.#sync({ stalled });
  }

  // Messages are read one after another, though unpacking each takes a moment.
  receive(message, buffers) {
    this.#reading = this.#reading.then(() => this.#read(message, buffers)).catch((error) => this.#complain(error));
    return this.#reading;
  }

  focus() {
    if (this.#question.open && this.playing) this.#question.focus();
    else this.sheet.focus({ preventScroll: true });
  }

  repaint() {
    this.#painted = null;
    this.#wake();
  }

  // Give the keyboard back to the page.
  leave() {
    this.pause();
    this.#toolbar.unfill();
    document.activeElement.blur();
    this.#host.left();
  }

  sendMouse(type, place, pressed = true) {
    if (!this.playing) return;
    const callsRule = type !== "move" || (pressed && this.has("drag"));
    this.#sendInput({ type, mouse: this.#inGame(place) }, callsRule, "mouse");
  }

  // A key brings the pointer's place, in case its rule is the first to look at `world.mouse`.
  sendKey(type, key) {
    const { place } = this.#pointer;
    const mouse = place && !this.followsPointer ? { mouse: this.#inGame(place) } : {};
    this.#sendInput({ type, key, ...mouse }, type === "key_down" && this.has("key"), "keys");
  }

  sendAnswer(text) {
    this.play();
    this.#sendInput({ type: "answer", text }, true);
  }

  #sendInput(message, callsRule, control) {
    this.#noteInput();
    const steers = this.has("update") && this.#steeredBy.includes(control);
    this.#tell({ ...message, stamp: this.#stamp(callsRule ? "input" : "hint", steers) });
  }

  // `x` and `y` are in the window's pixels.
  #inGame({ x, y, button }) {
    const box = this.sheet.getBoundingClientRect();
    const [width, height] = this.#host.size;
    const place = [((x - box.left) * width) / (box.width || width), ((y - box.top) * height) / (box.height || height)];
    return [...place, button === 2 ? "right" : "left"];
  }

  #steerBy(controls) {
    const followed = this.followsPointer;
    this.#steeredBy = controls;
    this.sheet.classList.toggle("gamekit-drags", this.has("drag") || this.has("drop") || controls.includes("mouse"));
    if (this.followsPointer && !followed) this.#pointer.catchUp();
  }

  #toggleMute() {
    this.#speaker.muted = !this.#muted;
    this.#speaker.wake();
  }

  #listen(signal) {
    const sheet = this.#overlay.sheet;
    const repaint = () => this.repaint();
    const sight = new IntersectionObserver((entries) => {
      this.#inSight = entries.at(-1).isIntersecting;
      this.#pauseIfUnwatched();
    });
    const size = new ResizeObserver(([entry]) => {
      this.#width = entry.contentRect.width || this.#width;
      repaint();
    });
    // Safari counts only the end of a touch as leave to make a sound.
    this.#toolbar.element.addEventListener("pointerup", () => this.#speaker.wake());
    sheet.addEventListener("click", () => {
      this.#toolbar.fillIfCramped();
      if (document.activeElement === sheet) this.focus();
    });
    sight.observe(sheet);
    size.observe(sheet);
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
      this.pause({ asked: true });
    } else {
      const loading = message.images.map((image, index) => this.#painter.addImage(image, buffers[index + 2]));
      const { recordings = [] } = message;
      recordings.forEach((each, index) => this.#speaker.add(each, buffers.at(index - recordings.length)));
      const [changes] = await Promise.all([unpack(buffers, !message.noServer), ...loading]);
      this.#stalled = false;
      if (playback.accept(message, changes)) {
        this.#takeNews(message);
      } else if (playback.connected) {
        playback.giveWay();
        this.#sync();
      }
      this.#pauseIfUnwatched();
    }
    this.#wake();
  }

  #takeNews(batch) {
    if (batch.jump) this.#speaker.stop();
    this.#cues.accept(batch);
    this.#steerBy(batch.steeredBy);
    if (!batch.whole) return;
    this.#pad.show(batch.pad, this.#host.texts);
    this.#speaker.quietRoom = batch.quietRoom;
  }

  #tell(message) {
    try {
      this.#host.send(message);
    } catch {
      // The kernel has been restarted or shut down. The silence that follows tells the player.
    }
  }

  #sync({ stalled = false } = {}) {
    const files = [...this.#painter.imageKeys, ...this.#speaker.keys];
    const details = { play: this.playing, stalled, images: files, calm: CALM.matches };
    this.#tell({ type: "sync", stamp: this.#stamp("sync"), ...details });
  }

  #stamp(kind, steers) {
    this.#wake();
    return this.#playback.stamp(kind, steers);
  }

  #noteInput() {
    this.#lastInput = performance.now();
    this.#attended = true;
    if (navigator.userActivation?.isActive ?? true) this.#speaker.wake();
    window.dispatchEvent(new CustomEvent(GAME_STARTED, { detail: this }));
  }

  #pressButton(across, down) {
    if (!this.playing) return this.play();
    const box = this.#overlay.sheet.getBoundingClientRect();
    const place = { x: box.left + across * box.width, y: box.top + down * box.height, button: 0 };
    this.sendMouse("press", place);
    this.sendMouse("release", place);
  }

  #pauseIfUnwatched() {
    const idle = performance.now() - this.#lastInput > this.#host.idleSeconds * 1000;
    const isBusy = this.#playback.moving || this.#playback.shown.music;
    if (isBusy && (document.hidden || !this.#inSight || idle)) this.pause();
  }

  #complain(what, kind = "picture") {
    if (this.#complaints.size >= 5 || this.#complaints.has(`${what}`)) return;
    this.#complaints.add(`${what}`);
    this.#tell({ type: "trouble", what: `${what}`, kind });
  }

  #wake = () => {
    this.#frameRequest ??= requestAnimationFrame((now) => this.#onFrame(now));
  };

  #onFrame(now) {
    const playback = this.#playback;
    this.#frameRequest = null;
    playback.advance(this.playing && this.#lastFrame ? playback.steady(now - this.#lastFrame) : 0);
    this.#showFrame(playback.shown);
    if (this.playing) for (const key of this.#cues.due(playback.seen)) this.#speaker.play(key);
    this.#pauseIfUnwatched();
    const isHeard = this.#attended && playback.connected && this.#state === "playing";
    this.#speaker.loop(isHeard && playback.shown.music, playback.seen);
    if (this.playing && playback.wantsMore) this.#tell({ type: "more", stamp: this.#stamp("more") });
    this.#checkSilence();
    this.#overlay.showState(this.#state, this.#host.texts);
    this.#toolbar.show(this.#state, this.#muted, this.#host.texts);
    const running = this.playing && playback.moving && !this.#stalled;
    this.#lastFrame = running ? now : null;
    if (running) this.#wake();
    clearTimeout(this.#watchdog);
    if (playback.waiting && !this.#stalled) this.#watchdog = setTimeout(this.#wake, SLOW_ANSWER_MS / 4);
  }

  #showFrame(frame) {
    // Two cells that show one game share its canvas, so only the one that has the game paints.
    if (!this.#playback.connected) return;
    if (frame.shapes !== this.#painted) {
      this.#painter.paint(frame.shapes, this.#width);
      this.#toolbar.painted(this.#host.context.canvas);
      this.#host.painted();
    }
    this.#painted = frame.shapes;
    this.#question.show(frame.question ?? null, this.#host.texts);
    this.#overlay.showFrame(frame);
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
