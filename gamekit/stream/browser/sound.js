// Plays what sounds.py packs: each sound once, when its frame is on show, and that frame's music.

// A late click can move a sound by a few ticks. Within this many it is still the same one.
const SAME_SOUND_TICKS = 10;
const MOST_VOICES = 16;
// A longer sound starts again instead of playing over itself.
const LONGEST_EFFECT_SECONDS = 2;
const WAKING_MS = 150;
const MUTE_CHANGED = "gamekit-mute";

class Cues {
  #waiting = [];
  #heard = [];

  accept({ jump, settled, cues = [], undoneAfter }) {
    if (jump) [this.#waiting, this.#heard] = [[], []];
    const isUndone = (cue) => cue.tick > (undoneAfter ?? Infinity);
    this.#waiting = this.#waiting.filter((cue) => !isUndone(cue));
    for (const cue of this.#heard) cue.undone ||= isUndone(cue);
    for (const [tick, key] of cues) {
      const distance = (cue) => Math.abs(cue.tick - tick);
      const [heard] = this.#heard
        .filter((cue) => cue.undone && cue.key === key && distance(cue) <= SAME_SOUND_TICKS)
        .sort((one, other) => distance(one) - distance(other));
      if (heard) Object.assign(heard, { tick, undone: false });
      else this.#waiting.push({ tick, key });
    }
    this.#heard = this.#heard.filter((cue) => cue.tick >= settled - SAME_SOUND_TICKS).slice(-1000);
  }

  // The keys of the sounds to start, now that `tick` is on show.
  due(tick) {
    const due = this.#waiting.filter((cue) => cue.tick <= tick);
    this.#waiting = this.#waiting.filter((cue) => cue.tick > tick);
    this.#heard.push(...due);
    return new Set(due.map((cue) => cue.key));
  }
}

// Each game has a copy of this script, but they share one mute switch and one of the browser's few outputs.
const SHARED_SOUND = (globalThis.gamekitSound ??= { context: null, output: null, muted: null });

class Speaker {
  #recordings = new Map();
  #voices = new Map();
  #quietRoom = false;
  #stops = 0;
  #music = null;
  #complain;

  constructor(complain, showMuted, signal) {
    this.#complain = complain;
    const follow = () => {
      if (this.muted) this.stop();
      showMuted(this.muted);
    };
    window.addEventListener(MUTE_CHANGED, follow, { signal });
    signal.addEventListener("abort", () => this.stop());
    follow();
  }

  get keys() {
    return [...this.#recordings.keys()];
  }

  get muted() {
    const choice = SHARED_SOUND.muted ?? this.#remembered((storage) => JSON.parse(storage.getItem(MUTE_CHANGED)));
    return choice ?? this.#quietRoom;
  }

  set muted(muted) {
    SHARED_SOUND.muted = muted;
    this.#remembered((storage) => storage.setItem(MUTE_CHANGED, muted));
    window.dispatchEvent(new Event(MUTE_CHANGED));
  }

  set quietRoom(quiet) {
    this.#quietRoom = quiet;
    window.dispatchEvent(new Event(MUTE_CHANGED));
  }

  // Browsers allow sound only from a touch or a key on, so this is called for each.
  wake() {
    if (this.muted || !globalThis.AudioContext) return;
    // Otherwise an iPad's silent switch mutes the game, while its button says that the sound is on.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    const context = (SHARED_SOUND.context ??= new AudioContext());
    if (!SHARED_SOUND.output) {
      // Keeps many sounds at once from clipping.
      SHARED_SOUND.output = new DynamicsCompressorNode(context, { threshold: -6, knee: 0, ratio: 20, attack: 0 });
      SHARED_SOUND.output.connect(context.destination);
    }
    if (context.state !== "running") context.resume().catch(() => {});
  }

  add({ key, name }, data) {
    const decode = async () => new OfflineAudioContext(1, 1, 44100).decodeAudioData(await new Blob([data]).arrayBuffer());
    this.#recordings.set(key, decode().catch(() => this.#complain(name)));
  }

  async play(key) {
    const stops = this.#stops;
    const buffer = await this.#recordings.get(key);
    const { context, output } = SHARED_SOUND;
    // Sounds that are started while the output is asleep would all come at once when it wakes.
    if (context && context.state !== "running") await new Promise((done) => setTimeout(done, WAKING_MS));
    if (!buffer || context?.state !== "running" || this.muted || stops !== this.#stops) return;
    for (const [voice, its] of this.#voices) {
      const restarts = its === key && buffer.duration > LONGEST_EFFECT_SECONDS;
      const givesWay = this.#voices.size >= MOST_VOICES && voice.buffer.duration <= LONGEST_EFFECT_SECONDS;
      if (restarts || givesWay) this.#end(voice);
    }
    const voice = new AudioBufferSourceNode(context, { buffer });
    voice.onended = () => this.#voices.delete(voice);
    voice.connect(output);
    voice.start();
    this.#voices.set(voice, key);
  }

  // Called for every frame, with its music or with nothing. It starts from where that frame is in the tune.
  loop(wanted, tick) {
    const [key, volume, begins] = (!this.muted && SHARED_SOUND.context && wanted) || [];
    if (key !== this.#music?.key) this.#stopMusic();
    if (!this.#recordings.has(key)) return;
    const { context, output } = SHARED_SOUND;
    const music = (this.#music ??= { key, gain: new GainNode(context), voice: null, loading: false });
    music.gain.gain.value = volume;
    music.seconds = Math.max(0, tick - begins) / (1000 * TICKS_PER_MS);
    if (music.loading) return;
    music.loading = true;
    this.#recordings.get(key).then((buffer) => {
      if (!buffer || music !== this.#music) return;
      music.voice = new AudioBufferSourceNode(context, { buffer, loop: true });
      music.voice.connect(music.gain).connect(output);
      music.voice.start(0, music.seconds % buffer.duration);
    });
  }

  #stopMusic() {
    this.#music?.voice?.stop();
    this.#music?.gain.disconnect();
    this.#music = null;
  }

  stop() {
    this.#stops++;
    this.#stopMusic();
    for (const voice of this.#voices.keys()) this.#end(voice);
  }

  #end(voice) {
    voice.stop();
    this.#voices.delete(voice);
  }

  // A quiet room starts muted whatever was chosen at home, so there a choice lasts only as long as the tab.
  #remembered(use) {
    try {
      return use(this.#quietRoom ? sessionStorage : localStorage);
    } catch {
      return null; // A sandboxed frame has no storage.
    }
  }
}
