// The My work dialog, with Save my work and Open my work.

import { arrivalIn } from "./arrivals.js";
import { isNotebook, nameOf } from "./content.js";
import { button, filled, make, showDialog } from "./elements.js";
import { merge } from "./merging.js";
import { UserError, refuseIfLarge } from "./errors.js";
import { zipped } from "./zip.js";

const MS_TO_FINISH_SAVING = 60_000;

const contextsOf = ({ shell }) => [...new Set([...shell.widgets("main")].map((tab) => tab.context))].filter((each) => each?.isReady);

export const saveDocuments = (app) => Promise.all(contextsOf(app).map((each) => each.model.dirty && each.save()));

export const isSameName = (one, other) => one.localeCompare(other, undefined, { sensitivity: "accent" }) === 0;

export const asFileName = (name) => name.replace(/[\\/:*?"<>|~]|^\.|\.$/g, "_");

export class MyWork {
  #toShow = null;

  // `pupil` has a `name`, which may be empty, and `adopt`, which offers it one.
  constructor(app, folder, texts, pupil) {
    Object.assign(this, { app, folder, texts, pupil });
  }

  // Like `open`, it returns what to tell the pupil.
  async save() {
    // A browser that is full cannot store the last edits, and that is when a zip is needed most.
    await saveDocuments(this.app).catch(() => {});
    const unsaved = contextsOf(this.app).filter(({ model }) => model.dirty);
    const prints = await this.folder.fingerprints();
    const read = (path) => {
      const edited = unsaved.find((context) => context.path === path);
      if (edited) return { path, bytes: new TextEncoder().encode(edited.model.toString()), time: new Date() };
      return this.folder.readToTakeAlong(path);
    };
    const files = (await Promise.all([...prints.keys()].map(read))).filter(Boolean);
    const name = `${asFileName(this.pupil.name || this.texts.title)}.zip`;
    download(name, await zipped([...files, await this.folder.notesToTakeAlong(this.pupil.name)]));
    await this.folder.extendHistory(new Map([...prints].map(([path, print]) => [path, [print]]))).catch(() => {});
    const saved = filled(this.texts.saved, { name });
    try {
      refuseIfLarge(files.map(({ bytes }) => bytes.length));
      return [saved];
    } catch (refusal) {
      return [saved, filled(this.texts.saved_large, refusal.values)];
    }
  }

  async open(file) {
    const arrival = await arrivalIn(file, this.folder);
    const [theirs, ours] = [arrival.notes.pupil, this.pupil.name];
    if (theirs && ours && !isSameName(theirs, ours) && !confirm(filled(this.texts.not_yours, { name: theirs }))) return [];
    const { written, lines } = await this.takeIn(arrival);
    if (theirs) await this.pupil.adopt(theirs);
    const notebooks = written.filter(isNotebook);
    const isOnShow = notebooks.includes(this.app.shell.currentWidget?.context?.path);
    this.#toShow = isOnShow ? null : notebooks[0];
    return lines.length ? lines : [this.texts.nothing_new];
  }

  async takeIn(arrival, isMirror = false) {
    await saveDocuments(this.app);
    const { written, copies } = await merge(arrival, this.folder, isMirror);
    // Otherwise the next autosave would put the old text back.
    await Promise.all(contextsOf(this.app).map((each) => written.includes(each.path) && each.revert()));
    const shown = written.filter((path) => !path.includes("/.")).map(nameOf);
    const names = shown.length > 8 ? [...shown.slice(0, 8), "…"] : shown;
    const lines = copies.map(([kept, copy]) => filled(this.texts.both_kept, { name: nameOf(kept), copy: nameOf(copy) }));
    if (written.length) lines.unshift(names.length ? filled(this.texts.opened, { names: names.join(", ") }) : this.texts.opened_saves);
    return { written, lines };
  }

  explain(error) {
    return error instanceof UserError ? filled(this.texts[error.message], error.values) : `${this.texts.failed} ${error.message}`;
  }

  // `more` gives the host's own parts. It is given `attempt`, which runs an action and shows how it went.
  show(status, more = () => []) {
    const news = make("div", { role: "status", className: "gamekit-news" });
    const tell = (lines) => news.replaceChildren(...lines.map((line) => make("p", {}, line)));
    const attempt = async (action) => {
      controls.disabled = true;
      tell([this.texts.working]);
      tell((await action().catch((error) => [this.explain(error)])) ?? []);
      controls.disabled = false;
    };
    const chooser = make("input", { type: "file", hidden: true });
    chooser.onchange = () => chooser.files[0] && attempt(() => this.open(chooser.files[0]).finally(() => (chooser.value = "")));
    const save = button(this.texts.save, () => attempt(() => this.save()), "gamekit-main");
    const controls = make("fieldset", {}, save, button(this.texts.open, () => chooser.click(), "gamekit-main"), chooser, news, ...more(attempt));
    const close = Object.assign(button("×", () => dialog.close(), "gamekit-shut"), { ariaLabel: this.texts.close });
    const dialog = showDialog(this.texts.title, status, controls, close);
    // Until then, nothing behind it can have the focus.
    dialog.addEventListener("close", () => {
      if (this.#toShow) this.app.commands.execute("docmanager:open", { path: this.#toShow });
      this.#toShow = null;
    });
    return dialog;
  }
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, MS_TO_FINISH_SAVING, href);
}
