// What a kernel cannot see of its notebook: which cells there are, and which of them Run All never reached.

// Moving a cell takes it out and puts it back.
const MS_FOR_A_MOVE = 100;

function codeCells(notebook) {
  return notebook.content.widgets.filter((cell) => cell.model.type === "code");
}

function runCell(notebook, cell) {
  cell.constructor.execute(cell, notebook.sessionContext).catch(() => {}); // The cell shows its own error.
}

// A cell that is deleted, cut or turned into text leaves the game at once. One that is put back is run again.
function renderCellWatcher(model, _el, notebook, signal) {
  if (!notebook) return;
  const taken = (notebook.node.gamekitTakenCells ??= new Set());
  const present = () => new Map(codeCells(notebook).map((cell) => [cell.model.id, cell]));
  let [before, timer] = [present(), null];
  for (const id of before.keys()) taken.delete(id);
  const compare = () => {
    const now = present();
    const deleted = [...before.keys()].filter((id) => !now.has(id));
    before = now;
    if (deleted.length) model.send({ deleted });
    for (const [id, cell] of now) if (taken.delete(id) && !isRunning(cell)) runCell(notebook, cell);
  };
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(compare, MS_FOR_A_MOVE);
  };
  const hear = ({ forgotten }) => forgotten.forEach((id) => taken.add(id));
  const cells = notebook.model.cells;
  cells.changed.connect(soon);
  model.on("msg:custom", hear);
  signal.addEventListener("abort", () => {
    cells.changed.disconnect(soon);
    model.off("msg:custom", hear);
  });
}

function isRunning(cell) {
  return cell.model.executionState === "running";
}

function renderResumer(model, _el, notebook) {
  if (!notebook || model.get("done")) return;
  model.set("done", true);
  model.save_changes();
  const cells = codeCells(notebook);
  const index = cells.findIndex((cell) => cell.model.id === model.get("cell"));
  const below = index < 0 ? [] : cells.slice(index + 1);
  const hasFailed = (cell) => cell.model.outputs.toJSON().some((output) => output.output_type === "error");
  // The mistake may have been in another cell than the one that stopped.
  const stopped = cells.filter((cell, place) => place === index && hasFailed(cell));
  const unrun = [...stopped, ...below.filter((cell) => !cell.model.executionCount)];
  // Another Run All may be under way, or have stopped further down.
  if (below.some(hasFailed) || below.slice(1).some(isRunning) || !unrun.some((cell) => cell.model.sharedModel.getSource().trim())) return;
  notebook.node.gamekitKeepsPlace = true;
  for (const cell of unrun) if (!isRunning(cell)) runCell(notebook, cell);
}
