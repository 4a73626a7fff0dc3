// Run All leaves the reader at the foot of the notebook. Its first game calls them back.

const MS_BETWEEN_SCROLLS = 100;
const STEADY_SCROLLS_NEEDED = 8;

// The kernel counts `calls` up after each cell of the batch, since JupyterLab scrolls away after the last.
// Cells above the game change height as they come near the window, so one scroll is never enough.
function callReader(sheet, model, closed) {
  if (!model.get("calls")) return;
  let timer, top, steady;
  const scroll = () => {
    sheet.closest(".gamekit-game")?.scrollIntoView({ block: "nearest" });
    const now = sheet.getBoundingClientRect().top;
    [top, steady] = [now, now === top ? steady + 1 : 0];
    if (steady >= STEADY_SCROLLS_NEEDED) clearInterval(timer);
  };
  const call = () => {
    clearInterval(timer);
    [steady, timer] = [0, setInterval(scroll, MS_BETWEEN_SCROLLS)];
  };
  const over = new AbortController();
  const stop = () => {
    over.abort();
    clearInterval(timer);
    model.off("change:calls", call);
  };
  // A reader who goes somewhere else is left there.
  const onMove = (event) => (event.type === "wheel" || !sheet.contains(event.target)) && stop();
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, onMove, { capture: true, passive: true, signal: over.signal });
  }
  sheet.addEventListener("pointercancel", stop, { signal: over.signal });
  closed.addEventListener("abort", stop);
  model.on("change:calls", call);
  call();
}
