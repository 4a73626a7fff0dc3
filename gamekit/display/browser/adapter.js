// Hosts a game in Jupyter, on ipycanvas's canvas and with ipyevents for the mouse. adapter.py is the other half.

const MOUSE_EVENTS = { press: "mousedown", move: "mousemove", release: "mouseup" };

// ipyevents listens to the box under the input overlay, and is shown only the events that the game needs.
function sendByIpyevents(sheet, size, { type, stamp, mouse: [x, y, button] }) {
  const picture = sheet.closest(".gamekit-surface").querySelector(".gamekit-picture");
  const box = picture.getBoundingClientRect();
  const clientX = Math.round(box.left + (x * box.width) / size[0]);
  const clientY = Math.round(box.top + (y * box.height) / size[1]);
  picture.id = JSON.stringify(stamp);
  picture.dispatchEvent(new MouseEvent(MOUSE_EVENTS[type], { clientX, clientY, button: button === "right" ? 2 : 0 }));
  picture.removeAttribute("id");
}

function hostInJupyter(model, canvas, parent, signal) {
  const size = model.get("size");
  const game = new GameOnPage({
    parent,
    size,
    signal,
    context: canvas.ctx,
    roles: model.get("roles"),
    seenBefore: model.get("seen_before"),
    get texts() {
      return model.get("texts");
    },
    get idleSeconds() {
      return model.get("idle_seconds");
    },
    send: (message) => (message.type in MOUSE_EVENTS ? sendByIpyevents(game.sheet, size, message) : model.send(message)),
    // The size is not saved to the kernel: each page that shows the game has its own.
    resize: (bitmap) => canvas.set(bitmap),
    painted: () => canvas.syncViews(),
    left() {
      parent.closest(".jp-Cell")?.focus({ preventScroll: true });
      parent.dispatchEvent(new Event("gamekit-left", { bubbles: true }));
    },
  });
  const listen = (source, events, listener) => {
    source.on(events, listener);
    signal.addEventListener("abort", () => source.off(events, listener));
  };
  listen(model, "msg:custom", (message, buffers) => game.receive(message, buffers));
  listen(model, "change:texts", () => game.repaint());
  listen(canvas, "change:width change:height", () => game.repaint());
  return game;
}

export default {
  async render({ model, el }) {
    const canvas = await model.widget_manager.get_model(model.get("canvas_id"));
    letTabIconsBeCached();
    const stop = new AbortController();
    const game = hostInJupyter(model, canvas, el, stop.signal);
    // Of two cells that show one game, the one whose controls are used takes it over.
    const claim = (event) => el.closest(".gamekit")?.contains(event.target) && game.claim();
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, claim, { capture: true, signal: stop.signal });
    // After Restart or Play, the keys must steer the game, and not press the button again.
    const giveKeys = ({ target }) => el.closest(".gamekit")?.contains(target.closest?.(".gamekit-to-game") ?? null) && game.focus();
    addEventListener("click", giveKeys, { signal: stop.signal });
    return () => stop.abort();
  },
};
