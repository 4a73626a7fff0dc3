// The page's top corner: whose work this is and where it is kept, and the site's parts of the My work dialog.

import { copyButtons, tellOfNewerLessons } from "./copies.js";
import { SiteFolder } from "./drive.js";
import { button, filled, make } from "./elements.js";
import { Mirror, chooseFolder } from "./mirror.js";
import { MyWork, saveDocuments } from "./my_work.js";
import { warn } from "./notices.js";
import { UserError } from "./errors.js";
import { config, home, texts } from "./settings.js";
import { askAgain, nameForm } from "./who.js";

const MS_TO_SETTLE = 1000;
const NARROW = matchMedia("(max-width: 1150px)");

const tell = (lines) => lines.forEach((line) => warn(line));

export function showWork(app, pupil, Widget) {
  const work = new MyWork(app, new SiteFolder(app.serviceManager.contents, pupil.drive), texts, pupil);
  const bar = new WorkBar(work);
  // For the Hand in button.
  window.gamekitPupil = pupil;
  tellOfNewerLessons(work);
  app.restored.then(() => bar.start(new Widget()));
  // A tablet gives no warning before it closes a tab.
  document.addEventListener("visibilitychange", () => document.hidden && saveDocuments(app));
}

// Beside the menus, or where they leave no room, in a `row` above them.
function keepInSight(element, shell, row) {
  row.id = "gamekit-row";
  shell.add(row, "header");
  const place = () => {
    (NARROW.matches ? row.node : document.getElementById("jp-top-panel")).append(element);
    row.setHidden(!NARROW.matches);
    row.parent.setHidden(!NARROW.matches);
  };
  NARROW.addEventListener("change", place);
  place();
}

class WorkBar {
  #work;
  #pupil;
  #mirror = null;
  #trouble = null;
  #timer = null;
  #hasWork = false;
  #isRemoved = false;
  #addName = button(texts.add_name, () => this.#showDialog(), "gamekit-add-name");
  #where = make("span", { className: "gamekit-where-kept", role: "status" });
  #name = make("b", { className: "gamekit-pupil" });
  #status = make("p", {});
  #folderButtons = () => {};

  constructor(work) {
    [this.#work, this.#pupil] = [work, work.pupil];
  }

  start(row) {
    const { app, pupil } = this.#work;
    const opener = button(texts.title, () => this.#showDialog(), "gamekit-my-work");
    const link = make("a", { href: config.baseUrl + home }, texts.home);
    const notMe = button(texts.not_me, () => saveDocuments(app).then(askAgain));
    keepInSight(make("div", { className: "gamekit-top" }, link, this.#where, opener, this.#addName, this.#name, notMe), app.shell, row);
    Object.assign(this.#addName, { hidden: true, title: texts.name_wanted });
    this.#mirror = pupil.folder && new Mirror(pupil.folder, this.#work);
    pupil.onRenamed = () => this.#refresh();
    app.serviceManager.contents.fileChanged.connect(() => {
      // Not put off by each change, since a game may save without a pause.
      this.#timer ??= setTimeout(() => {
        this.#timer = null;
        this.#update().then(tell);
      }, MS_TO_SETTLE);
    });
    this.#update().then(tell);
  }

  // A folder that has failed is tried again at each change.
  async #update() {
    let lines = [];
    try {
      lines = (await this.#mirror?.update()) ?? [];
      this.#trouble?.remove();
      this.#trouble = null;
    } catch (error) {
      const [text, detail] = error instanceof UserError ? [this.#work.explain(error)] : [filled(texts.folder_gone, { name: this.#mirror?.handle.name }), error.message];
      this.#trouble ??= warn(text, detail, { [texts.reconnect]: () => this.#reconnect().then(tell) });
    }
    await this.#refresh();
    return lines;
  }

  async #reconnect() {
    await this.#mirror.askForPermission().catch(() => {});
    this.#trouble?.remove();
    this.#trouble = null;
    return this.#update();
  }

  async #refresh() {
    const [work, history] = [await this.#pupil.drive.work(), await this.#work.folder.history()];
    const isOnlyHere = [...work].some(([path, print]) => !history.get(path)?.includes(print));
    const state = isOnlyHere ? "only_here" : this.#mirror?.isCurrent ? "in_folder" : work.size ? "taken" : "untouched";
    const values = { name: this.#mirror?.handle.name };
    this.#where.dataset.state = state;
    this.#where.textContent = texts[`${state}_label`] ?? "";
    this.#status.textContent = filled(texts[state], values);
    this.#name.textContent = this.#pupil.name;
    this.#folderButtons();
    this.#addName.hidden = !!this.#pupil.name || !work.size;
    if (!work.size || this.#isRemoved) return;
    if (this.#pupil.name) await this.#pupil.note();
    if (this.#hasWork) return;
    this.#hasWork = true;
    // A browser that is short of room may otherwise clear it all.
    navigator.storage?.persist?.();
  }

  async #keepIn(folder) {
    if (this.#mirror) this.#mirror.isStopped = true;
    this.#trouble?.remove();
    [this.#mirror, this.#trouble] = [folder && new Mirror(folder, this.#work), null];
    await this.#pupil.note({ folder });
    return this.#update();
  }

  async #showDialog() {
    const [work, pupil] = [this.#work, this.#pupil];
    await saveDocuments(work.app).catch(() => {});
    await this.#refresh();
    const rename = async (name) => ((await pupil.rename(name)) ? undefined : texts.name_taken);
    const form = nameForm(texts.your_name, texts.keep_name, rename, pupil.name);
    const copies = await copyButtons(work, () => dialog.close());
    const dialog = work.show(this.#status, (attempt) => {
      const choose = async () => {
        if (!pupil.name) return [texts.name_first];
        const folder = await chooseFolder(pupil.name);
        return folder && this.#keepIn(folder);
      };
      const keep = button(texts.keep_in_folder, () => attempt(choose));
      const reconnect = button(texts.reconnect, () => attempt(() => this.#reconnect()));
      const stop = button(texts.stop_folder, () => attempt(() => this.#keepIn(null)));
      this.#folderButtons = () => {
        keep.hidden = !window.showDirectoryPicker || (this.#mirror && !this.#trouble);
        [reconnect.hidden, stop.hidden] = [!this.#trouble, !this.#mirror];
      };
      this.#folderButtons();
      const remove = button(texts.remove, () => attempt(() => this.#remove()));
      return [keep, reconnect, stop, form, ...copies, make("h3", {}, texts.leaving), remove];
    });
    if (!pupil.name) form.querySelector("input").focus();
  }

  async #remove() {
    const isOnlyHere = this.#where.dataset.state === "only_here";
    if (!confirm(isOnlyHere ? texts.remove_unsaved : texts.remove_saved)) return;
    // Neither the folder nor an open notebook may hear of it.
    if (this.#mirror) this.#mirror.isStopped = true;
    this.#isRemoved = true;
    for (const tab of [...this.#work.app.shell.widgets("main")]) tab.dispose();
    await navigator.locks?.request("gamekit mirror", () => {});
    await this.#pupil.remove();
    askAgain();
  }
}
