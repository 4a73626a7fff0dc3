// The game's clock and its queue of frames: the browser's half of stream.py.

const TICKS_PER_MS = 60 / 1000;
// A message costs the server as much as a dozen frames do. Longer batches would make edits slow to show.
const TICKS_PER_REQUEST = 24;
// In a drag, the next move throws away most of what this one asks for.
const TICKS_PER_REQUEST_IN_A_DRAG = 4;
const DRAG_GAP_MS = 100;
// For a host with cheap messages. One click is often followed by another, which undoes the frames in hand.
const TICKS_PER_REQUEST_BETWEEN_CLICKS = 8;
const CLICK_GAP_MS = 1000;
const SPARE_TICKS = 5;
const LONGEST_LEAD = 150;
const MOST_UNANSWERED = 12;
const ROUND_TRIPS_REMEMBERED = 20;
// Only the latest say how late the next answer will be. Frames due before that are not drawn.
const LATEST_ROUND_TRIPS = 3;
const ASSUMED_ROUND_TRIP_MS = 100;
// Steering waits for nearly the slowest of these. One hiccup alone should not make a game sluggish.
const ROUND_TRIPS_FOR_STEERING = 12;
// An input comes up to a frame after the clock was last moved.
const SPARE_STEERING_TICKS = 1.5;
const LONGEST_LAG = 36;

class Playback {
  page = Math.random().toString(36).slice(2);
  // Whether the kernel is talking to this page, and not to another that shows the same game.
  connected = false;
  shown = NO_FRAME;
  then = "rest";
  failed = false;
  hasCheapMessages = false;
  #clock = 0;
  #frontier = 0;
  #asked = 0;
  #confirmed = 0;
  #queue = [];
  #latest = NO_FRAME;
  #requests = 0;
  #batches = 0;
  #unanswered = [];
  #roundTrips = [];
  #frameGap = 0;
  #heardAt = 0;
  #jumped = false;
  #heldAt = null;
  #inputTimes = [-Infinity, -Infinity];

  get moving() {
    return this.then !== "rest" || this.#clock < this.#frontier || this.#queue.length > 0;
  }

  get atFrontier() {
    return this.#queue.length === 0;
  }

  // For how long nothing has come, though something was asked for.
  get silence() {
    return this.waiting ? performance.now() - Math.max(this.#unanswered[0].sent, this.#heardAt) : 0;
  }

  get congested() {
    return this.#unanswered.length >= MOST_UNANSWERED;
  }

  get waiting() {
    return this.#unanswered.length > 0;
  }

  get seen() {
    const coasting = this.then === "coast" && this.atFrontier;
    return coasting ? Math.max(this.shown.tick, Math.floor(this.#clock)) : this.shown.tick;
  }

  get #limit() {
    return this.then === "coast" ? Infinity : Math.max(this.#frontier, this.#catchingUp ? this.shown.tick : 0);
  }

  // The kernel has gone back for an input, and is not yet as far as the picture. That must not go back too.
  get #catchingUp() {
    return this.then === "more" && this.#frontier < this.shown.tick && !this.#jumped;
  }

  // After how many ticks an input that is made now can steer, without changing a frame that has been shown.
  get #lag() {
    const [slowest = ASSUMED_ROUND_TRIP_MS, next = slowest] = this.#roundTrips
      .slice(-ROUND_TRIPS_FOR_STEERING)
      .sort((one, other) => other - one);
    const ticks = Math.max(0, this.#clock - this.seen) + next * TICKS_PER_MS + SPARE_STEERING_TICKS;
    return Math.min(LONGEST_LAG, Math.floor(ticks));
  }

  get #ticksPerRequest() {
    const [sinceLastButOne, sinceLast] = this.#inputTimes.map((time) => performance.now() - time);
    if (sinceLastButOne < DRAG_GAP_MS) return TICKS_PER_REQUEST_IN_A_DRAG;
    return this.hasCheapMessages && sinceLast < CLICK_GAP_MS ? TICKS_PER_REQUEST_BETWEEN_CLICKS : TICKS_PER_REQUEST;
  }

  // Enough frames to last until the answer to the next request has come.
  get #lead() {
    const slowest = this.#roundTrips.length ? Math.max(...this.#roundTrips) : ASSUMED_ROUND_TRIP_MS;
    const ticks = (slowest + this.#frameGap) * TICKS_PER_MS + SPARE_TICKS + this.#ticksPerRequest;
    return Math.min(LONGEST_LEAD, Math.ceil(ticks));
  }

  // Every request carries a stamp, and is answered by a batch. An "input" calls a rule, and a "hint"
  // does not. Either may also steer.
  stamp(kind, steers = false) {
    if (kind === "input" || kind === "hint") this.#inputTimes = [this.#inputTimes[1], performance.now()];
    // The time for an input to prevent what is being held back has passed. Otherwise quick tapping, or a
    // drag, would hold it back for ever.
    const [tick, lag] = [kind === "input" ? (this.#heldAt ?? this.seen) : this.seen, this.#lag];
    const quickest = this.#roundTrips.length ? Math.min(...this.#roundTrips.slice(-LATEST_ROUND_TRIPS)) : 0;
    const news = this.#queue.find((frame) => frame.announced > this.shown.announced);
    const arrival = Math.min(this.#limit, this.#clock + quickest * TICKS_PER_MS, news?.tick ?? Infinity);
    const serial = ++this.#requests;
    this.#asked = Math.floor(this.#clock) + this.#lead;
    this.#confirmed = tick;
    this.#unanswered.push({ serial, tick, kind, lastSure: steers ? tick + lag : Infinity, sent: performance.now() });
    const skip = Math.max(0, Math.floor(arrival) - tick);
    return { page: this.page, serial, tick, skip, ahead: this.#asked - tick, lag };
  }

  get wantsMore() {
    if (this.congested || this.#unanswered.some((request) => request.kind === "sync")) return false;
    if (this.then === "more") return this.#clock + this.#lead - this.#asked >= this.#ticksPerRequest;
    // Events and errors wait in the kernel for word that the last frame has been seen.
    return !this.moving && !this.waiting && this.#confirmed < this.shown.tick;
  }

  // False if a batch went missing, so that this one cannot be read.
  accept(batch, changes) {
    this.#noteAnswer(batch.answered);
    if (!batch.whole && !(this.connected && batch.serial === this.#batches + 1)) return false;
    this.#batches = batch.serial;
    this.connected = true;
    if (batch.whole) this.#latest = NO_FRAME;
    const frames = changes.map((change) => (this.#latest = nextFrame(this.#latest, change)));
    const first = frames[0]?.tick ?? batch.frontier;
    // If the answer to a click comes early, the old frames fill the gap, but none that announces anything.
    const fillsGap = (frame) => frame.tick < first && frame.announced <= this.shown.announced;
    this.#jumped ||= Boolean(batch.jump);
    this.#heldAt = null;
    if (batch.jump) this.#queue = [];
    else if (batch.rolledBack) this.#queue = this.#queue.filter(fillsGap);
    if (batch.jump) this.#clock = Math.min(first, batch.settled);
    // A clock that coasted on while the kernel was busy goes back, so the player loses no time.
    else if (this.then === "coast" && !batch.rolledBack) this.#clock = Math.min(this.#clock, first);
    this.#queue.push(...frames);
    if (batch.jump && !frames.length) this.shown = { ...this.shown, tick: batch.frontier };
    this.#frontier = batch.frontier;
    this.#confirmed = batch.jump ? batch.settled : Math.max(this.#confirmed, batch.settled);
    if (batch.rolledBack && !this.waiting) this.#confirmed = batch.settled;
    this.then = batch.then;
    this.failed = batch.failed;
    this.#clock = Math.min(this.#clock, this.#limit);
    if (!this.waiting) this.#asked = batch.target;
    return true;
  }

  // Another page has taken the game over.
  giveWay() {
    this.connected = false;
    this.then = "rest";
    this.#queue = [];
    this.#frontier = this.#clock;
    this.#unanswered = this.#unanswered.filter((request) => request.kind === "sync");
    return !this.waiting;
  }

  // Let `elapsed` milliseconds pass. Frames that a slow browser has no time for are passed over.
  advance(elapsed) {
    this.#frameGap = Math.max(Math.min(elapsed, 500), this.#frameGap * 0.95);
    // A message or an ending is held back while a click that may prevent it is on its way.
    const pending = this.#unanswered.find((request) => request.kind === "input");
    const certain = (frame) => !pending || frame.announced <= Math.max(pending.tick, this.shown.announced);
    const doubtful = this.#queue.find((frame) => !certain(frame))?.tick ?? Infinity;
    // The clock waits too, as it does for steering whose answer is late. That is less harm than a jump.
    const lastSure = Math.min(doubtful - 1, ...this.#unanswered.map((request) => request.lastSure));
    const wanted = this.#clock + elapsed * TICKS_PER_MS;
    this.#heldAt = this.#clock >= doubtful - 0.5 && wanted > this.#clock ? doubtful : null;
    this.#clock = Math.min(this.#limit, wanted, Math.max(this.#clock, lastSure + 0.5));
    if (this.#catchingUp) return;
    while (this.#queue.length && this.#queue[0].tick <= this.#clock + 0.01 && certain(this.#queue[0])) {
      [this.shown, this.#jumped] = [this.#queue.shift(), false];
    }
  }

  // Keeps the clock half-way between two ticks, where the screen's own jitter cannot skip a frame.
  steady(elapsed) {
    const ticks = elapsed * TICKS_PER_MS;
    const whole = Math.round(ticks);
    if (whole < 1 || Math.abs(ticks - whole) > 0.1) return elapsed;
    return elapsed + ((0.5 - (this.#clock % 1)) * 0.02) / TICKS_PER_MS;
  }

  #noteAnswer(serial) {
    this.#heardAt = performance.now();
    const request = this.#unanswered.find((each) => each.serial === serial);
    this.#unanswered = this.#unanswered.filter((each) => each.serial > serial);
    const trip = request && performance.now() - request.sent;
    // A longer wait is a busy kernel, and says nothing about the network.
    if (trip < 1500) this.#roundTrips = [...this.#roundTrips, trip].slice(-ROUND_TRIPS_REMEMBERED);
  }
}
