// Run All leaves the reader at the foot of the notebook. Its first game calls them back.
// A lesson's game is made near its end, but is in the panel, so there the reader goes to the top.

const MS_BETWEEN_SCROLLS = 200;
const LONGEST_CALL_MS = 30000;
const USUAL_CELL_HEIGHT = 150;

// JupyterLab 4.4 hides the cells that are far away, so the way to one can only be estimated.
function scrollTowards(game) {
  const scroller = game.closest(".jp-WindowedPanel-outer");
  // From either side the game comes to rest at the window's foot, so a scroll that is undone does not shift it.
  const block = game.getBoundingClientRect().bottom < 0 ? "end" : "nearest";
  if (game.offsetParent || !scroller) return game.scrollIntoView({ block });
  const indexOf = (cell) => Number(cell.dataset.windowedListIndex);
  const { top, bottom } = scroller.getBoundingClientRect();
  const inView = [...scroller.querySelectorAll(".jp-Cell")].find((cell) => {
    const box = cell.getBoundingClientRect();
    return box.height && box.bottom > top && box.top < bottom;
  });
  if (inView) scroller.scrollBy(0, (indexOf(game.closest(".jp-Cell")) - indexOf(inView)) * USUAL_CELL_HEIGHT);
}

function goToTop(cells) {
  cells.activeCellIndex = 0;
  cells.outerNode.scrollTop = 0;
}

// One scroll is not enough. Cells above the game change height as they come near the window, and
// JupyterLab scrolls to the last cell some time after that has run.
function renderScroller(model, el, closed) {
  if (model.get("done")) return;
  model.set("done", true);
  model.save_changes();
  const scroll = () => {
    // An error matters more than the game.
    if (el.closest(".jp-NotebookPanel")?.querySelector(".gamekit-ringing")) return stop();
    const place = el.closest(".gamekit-showing")?.querySelector(".gamekit-game, .gamekit-line:not([hidden])");
    const cells = el.closest(".jp-NotebookPanel")?.gamekitPanel?.notebook.content;
    // A reader who has just mended a cell stays at it, if the game can be seen from there.
    if (el.closest(".jp-NotebookPanel")?.gamekitKeepsPlace && place?.dataset.where === "panel") stop();
    else if (cells && model.get("to_top") && place?.dataset.where === "panel") goToTop(cells);
    else if (place?.isConnected) scrollTowards(place);
  };
  const timer = setInterval(scroll, MS_BETWEEN_SCROLLS);
  const over = new AbortController();
  const stop = () => {
    if (!over.signal.aborted) delete el.closest(".jp-NotebookPanel")?.gamekitKeepsPlace;
    over.abort();
    clearInterval(timer);
  };
  // A reader who goes somewhere else is left there. A finger that scrolls is a cancelled pointer.
  const options = { capture: true, passive: true, signal: over.signal };
  for (const type of ["wheel", "keydown", "pointercancel"]) addEventListener(type, stop, options);
  // Undone before it is painted, JupyterLab's scroll does not pause the game.
  addEventListener("scroll", () => (el.offsetParent || model.get("to_top")) && scroll(), options);
  addEventListener("pointerdown", (event) => event.target.closest?.(".gamekit-input-overlay") || stop(), options);
  closed.addEventListener("abort", stop);
  setTimeout(stop, LONGEST_CALL_MS);
}
