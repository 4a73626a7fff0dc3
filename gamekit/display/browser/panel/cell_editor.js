// The browser's half of cell_editor.py.

// Only the part that differs is replaced, so the cursor and the other lines stay.
function setText(cell, text) {
  const shared = cell.model.sharedModel;
  const [old, now] = [[...shared.getSource()], [...text]];
  const most = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === now[start]) start++;
  while (end < most - start && old.at(-1 - end) === now.at(-1 - end)) end++;
  const offset = (count) => old.slice(0, count).join("").length;
  shared.undoManager?.stopCapturing();
  shared.updateSource(offset(start), offset(old.length - end), now.slice(start, now.length - end).join(""));
  shared.undoManager?.stopCapturing();
}

// Returns write(value, run), which rewrites the cells and, with `run`, runs them.
// `show(value)` is called when the cell's text changes in any other way. Ctrl+Z inside `el` undoes an edit.
function editCells(model, el, notebook, signal, show = () => {}) {
  const own = model.get("cell");
  const cells = () => codeCells(notebook).filter((cell) => !own || cell.model.id === own);
  const sources = () => Object.fromEntries(cells().map(({ model }) => [model.id, model.sharedModel.getSource()]));
  const problem = el.appendChild(make("div", "gamekit-problem", { role: "alert" }));
  let [latest, written, isWriting] = [null, [], false];

  // Only the last request counts, since it has the whole value.
  const ask = (more) => {
    latest = { ...more, request: Math.random(), sources: sources() };
    model.send(latest);
  };
  const hear = (reply) => {
    if (reply.request !== latest?.request) return;
    if (JSON.stringify(latest.sources) !== JSON.stringify(sources())) return ask(latest);
    const { run } = latest;
    latest = null;
    problem.textContent = reply.error ?? "";
    if ("value" in reply) show(reply.value);
    if (!reply.sources) return;
    written = cells().filter((cell) => cell.model.id in reply.sources);
    isWriting = true;
    for (const cell of written) setText(cell, reply.sources[cell.model.id]);
    isWriting = false;
    if (run) for (const cell of written) runCell(notebook, cell);
  };
  const follow = (_cell, { sourceChange }) => sourceChange && !isWriting && !latest && ask({});
  const followed = own ? cells().map((cell) => cell.model.sharedModel) : [];
  for (const shared of followed) shared.changed.connect(follow);
  model.on("msg:custom", hear);
  signal.addEventListener("abort", () => {
    for (const shared of followed) shared.changed.disconnect(follow);
    model.off("msg:custom", hear);
  });

  // JupyterLab would take the keys for its shortcuts.
  el.dataset.lmSuppressShortcuts = "true";
  el.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || event.target.matches("textarea")) return;
    event.preventDefault();
    for (const cell of own ? cells() : written) cell.model.sharedModel[event.shiftKey ? "redo" : "undo"]();
  });
  return (value, run = false) => ask({ value, run: run || !!latest?.run });
}

function renderKeep(model, el, notebook, signal) {
  if (!notebook) return;
  const { label, hint } = model.get("texts");
  el.append(Object.assign(button(label, () => write(null, true)), { title: hint }));
  const write = editCells(model, el, notebook, signal);
}
