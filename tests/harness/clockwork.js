// Gives a page a clock that moves only when told to, and notes each sound that starts.

let now = 0;
let frameRequests = [];
let timers = new Map();
let timersMade = 0;
performance.now = () => now;
window.requestAnimationFrame = (callback) => frameRequests.push(callback);
window.clearTimeout = (timer) => timers.delete(timer);
window.setTimeout = (callback, delay) => timers.set(++timersMade, { callback, due: now + delay }) && timersMade;
window.outbox = [];
window.heard = [];
Speaker.prototype.play = (key) => heard.push(key);

function moveClockTo(time) {
  for (;;) {
    const [next] = [...timers].filter(([, { due }]) => due <= time).sort(([, a], [, b]) => a.due - b.due);
    if (!next) break;
    timers.delete(next[0]);
    now = Math.max(now, next[1].due);
    next[1].callback();
  }
  now = time;
}

const canvas = document.querySelector("canvas");
const game = new GameOnPage({
  ...details,
  parent: document.querySelector("main"),
  context: canvas.getContext("2d"),
  send: (message) => outbox.push([now, message]),
});
game.sheet.setPointerCapture = () => {};

// Lets what is due happen, each at its own time, and then shows one frame.
window.frame = async (time, happenings) => {
  for (const [when, kind, detail, buffers] of happenings) {
    moveClockTo(when);
    const box = game.sheet.getBoundingClientRect();
    if (kind === "message") {
      await game.receive(detail, buffers.map((text) => Uint8Array.from(atob(text), (each) => each.charCodeAt(0))));
    } else if (kind.startsWith("key")) {
      game.sheet.dispatchEvent(new KeyboardEvent(kind, { key: detail, code: detail, bubbles: true }));
    } else {
      const place = { clientX: box.left + detail[0], clientY: box.top + detail[1] };
      game.sheet.dispatchEvent(new PointerEvent(kind, { ...place, pointerId: 1, bubbles: true }));
    }
  }
  moveClockTo(time);
  for (const callback of frameRequests.splice(0)) callback(now);
  return { sent: outbox.splice(0), heard: heard.splice(0), drawn: canvas.drawn };
};
