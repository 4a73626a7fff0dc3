// The browser's half of hand_in.py. The cells come from the page, so edits that were never saved or run count.

const MS_FOR_THE_KERNEL = 5000;
const LONGEST_NAME = 80;

// On a hub each pupil has an address of their own, so a shared computer keeps their names apart.
function nameKey() {
  return `gamekit-pupil:${location.pathname.split(/\/(?:lab|tree|notebooks|doc)(?:\/|$)/)[0]}`;
}

function rememberedName(name) {
  // The site knows who is working.
  if (window.gamekitPupil) {
    if (name) gamekitPupil.adopt(name);
    return gamekitPupil.name;
  }
  try {
    if (name) localStorage.setItem(nameKey(), name);
    return localStorage.getItem(nameKey()) ?? "";
  } catch {
    return ""; // The browser's settings forbid storage.
  }
}

// A slow Python cannot be told from a stuck one, so only the pupil gives up on it. The answer is then null.
function filesFor(model, cells, offerToGiveUp) {
  const request = Math.random();
  return new Promise((resolve) => {
    const finish = (answer) => {
      clearTimeout(patience);
      model.off("msg:custom", hear);
      resolve(answer);
    };
    const patience = setTimeout(offerToGiveUp, MS_FOR_THE_KERNEL, () => finish(null));
    const hear = (answer) => answer.request === request && finish(answer);
    model.on("msg:custom", hear);
    model.send({ request, cells });
  }).catch(() => null);
}

// Returns what to tell the pupil.
async function handIn(model, notebook, pupil, offerToGiveUp) {
  const [texts, { key, version }] = [model.get("texts"), model.get("format")];
  const work = structuredClone(notebook.model.toJSON());
  const code = work.cells.filter((cell) => cell.cell_type === "code");
  for (const cell of code) Object.assign(cell, { outputs: [], execution_count: null });
  const answer = await filesFor(model, code.map((cell) => [cell.source].flat().join("")), offerToGiveUp);
  const { files = {}, left_out = [] } = answer ?? {};
  const original = notebook.context.path.split("/").at(-1);
  delete work.metadata.widgets;
  work.metadata[key] = { version, pupil, time: new Date().toISOString(), notebook: original, files, left_out };
  const prefix = `${pupil.replace(/[\\/:*?"<>|]|^\.+/g, "_")} - `;
  const download = original.startsWith(prefix) ? original : prefix + original;
  saveFile(download, [JSON.stringify(work, null, 1)], "application/x-ipynb+json");
  return [
    texts.done.replace("{name}", () => download),
    left_out.length && texts.left_out.replace("{names}", () => left_out.join(", ")),
    !answer && texts.no_answer,
  ].filter(Boolean);
}

function askForName(model, notebook) {
  const texts = model.get("texts");
  const dialog = make("dialog", "gamekit-hand-in-dialog", { ariaLabel: texts.title, onclose: () => dialog.remove() });
  const name = make("input", "", { value: rememberedName(), required: true, pattern: ".*\\S.*", maxLength: LONGEST_NAME });
  const question = make("label", "", { textContent: texts.question });
  const submit = make("button", "gamekit-link", { textContent: texts.download });
  const status = make("div", "", { role: "status" });
  const tell = (lines) => status.replaceChildren(...lines.map((textContent) => make("p", "", { textContent })));
  const form = dialog.appendChild(make("form", ""));
  question.append(name);
  form.append(make("h2", "", { textContent: texts.title }), question, submit, status);
  dialog.append(closeButton(texts.close, () => dialog.close()));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const pupil = name.value.trim().replace(/\s+/g, " ");
    rememberedName(pupil);
    submit.disabled = true;
    tell([texts.packing]);
    const offerToGiveUp = (giveUp) => {
      tell([texts.slow]);
      status.appendChild(make("p", "")).append(button(texts.only_code, giveUp));
    };
    tell(await handIn(model, notebook, pupil, offerToGiveUp).catch((error) => [String(error)]));
    submit.disabled = false;
  };
  // JupyterLab would take the letters for its shortcuts.
  dialog.dataset.lmSuppressShortcuts = "true";
  notebook.node.append(dialog);
  dialog.showModal();
}

function renderHandIn(model, el, notebook) {
  if (!notebook) return;
  notebook.node.gamekitNotebook = notebook; // For the marks beside it.
  const { label, hint } = model.get("texts");
  el.classList.add("gamekit-hand-in");
  el.append(Object.assign(button(label, () => askForName(model, notebook)), { title: hint }));
}
