// Run All leaves the reader at the foot of the notebook. Its first game calls them back.

const MS_BETWEEN_SCROLLS = 200;
const LONGEST_CALL_MS = 30000;

// One scroll is not enough. Cells above the game change height as they come near the window, and
// JupyterLab scrolls to the last cell some time after that has run.
function callReader(sheet, closed) {
  const scroll = () => sheet.closest(".gamekit-game")?.scrollIntoView({ block: "nearest" });
  const timer = setInterval(scroll, MS_BETWEEN_SCROLLS);
  const over = new AbortController();
  const stop = () => {
    over.abort();
    clearInterval(timer);
  };
  // A reader who goes somewhere else is left there. A finger that scrolls is a cancelled pointer.
  const options = { capture: true, passive: true, signal: over.signal };
  for (const type of ["wheel", "keydown", "pointercancel"]) addEventListener(type, stop, options);
  addEventListener("pointerdown", (event) => sheet.contains(event.target) || stop(), options);
  closed.addEventListener("abort", stop);
  setTimeout(stop, LONGEST_CALL_MS);
}
