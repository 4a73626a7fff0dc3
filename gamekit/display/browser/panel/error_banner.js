// An error that the pupil cannot see gets a banner over the notebook, with the way to its cell.

async function showCell(notebook, cell, line) {
  const cells = notebook.content;
  cells.deselectAll();
  cells.activeCellIndex = cells.widgets.indexOf(cell);
  cell.inputHidden = false;
  await cells.scrollToCell(cell, "start").catch(() => {}); // Another scroll may overtake it.
  await cell.ready;
  cells.mode = "edit";
  const position = { line: Math.min(line ?? 1, cell.editor.lineCount) - 1, column: 0 };
  cell.editor.setCursorPosition(position);
  cell.editor.focus();
}

function renderErrorBanner(model, el, notebook, signal) {
  if (!notebook) return;
  const banner = make("div", "gamekit-banner", { role: "alert" });
  let inSight = true;
  let dismissed = false;
  const place = () => {
    if (inSight || dismissed || signal.aborted || !model.get("error").text) return banner.remove();
    notebook.node.append(banner);
  };
  const fill = () => {
    const [{ text, cell: identity, line }, texts] = [model.get("error"), model.get("texts")];
    const isIt = ({ model }) => model.id === identity || model.sharedModel.getSource() === identity;
    const cell = identity && notebook.content.widgets.find(isIt);
    const way = () => (cell ? [button(texts.show, () => showCell(notebook, cell, line))] : []);
    const close = closeButton(texts.close, () => {
      dismissed = true;
      place();
    });
    // An error under its own cell needs no button.
    el.replaceChildren(...(el.closest(".gamekit") ? way() : []));
    banner.replaceChildren(make("span", "", { textContent: text }), ...way(), close);
    dismissed = false;
    if (text) el.closest(".gamekit-side")?.scrollTo(0, 0);
    el.classList.toggle("gamekit-ringing", !!text);
    place();
  };
  const sight = new IntersectionObserver((entries) => {
    inSight = entries.at(-1).isIntersecting;
    place();
  });
  sight.observe(el.closest(".gamekit") ? el : (el.closest(".jp-Cell-outputArea") ?? el));
  model.on("change:error", fill);
  fill();
  signal.addEventListener("abort", () => {
    sight.disconnect();
    place();
  });
}
