// Who has work in this browser. Each pupil has a database of their own, and an entry in one list.

import { isSameName } from "./my_work.js";
import { config } from "./settings.js";

const VERSION = 1;
// The pupil who gave no name before starting has JupyterLite's usual database, where release 0.2.0 kept all work.
const FIRST = "first";
const storageOf = (id) => `JupyterLite Storage - ${config.baseUrl}${id === FIRST ? "" : ` - ${id}`}`;

class Pupil {
  #pupils;
  #drive;
  onRenamed = () => {};

  // `folder` is the handle of a real one.
  constructor(pupils, id, { name = "", folder = null } = {}) {
    this.#pupils = pupils;
    Object.assign(this, { id, name, folder });
  }

  get drive() {
    return (this.#drive ??= this.#pupils.openDrive(storageOf(this.id)));
  }

  // With no `changes`, it only makes sure of the entry, which another tab may have removed.
  async note(changes = {}) {
    const { list } = this.#pupils;
    const entry = (await list.getItem(this.id)) ?? { version: VERSION, name: this.name, folder: this.folder };
    await list.setItem(this.id, { ...entry, ...changes });
    Object.assign(this, changes);
  }

  // False if somebody else here has that name.
  async rename(name) {
    if (((await this.#pupils.named(name)) ?? this).id !== this.id) return false;
    await this.note({ name });
    this.onRenamed();
    return true;
  }

  async adopt(name) {
    if (!this.name) await this.rename(name);
  }

  async remove() {
    // A game that is still running must store nothing more.
    this.drive.dispose();
    await this.drive.clearStorage();
    await this.#pupils.list.removeItem(this.id);
  }
}

export class Pupils {
  constructor(localforage, openDrive) {
    this.list = localforage.createInstance({ name: `gamekit pupils - ${config.baseUrl}`, storeName: "pupils" });
    this.openDrive = openDrive;
  }

  async #listed() {
    const found = [];
    await this.list.iterate((entry, id) => void found.push(new Pupil(this, id, entry)));
    return found;
  }

  async named(name) {
    return (await this.#listed()).find((pupil) => isSameName(pupil.name, name));
  }

  get nameless() {
    return new Pupil(this, FIRST);
  }

  // Those who have a name, or work.
  async all() {
    const named = (await this.#listed()).filter(({ name }) => name).sort((one, other) => one.name.localeCompare(other.name));
    if (named.some(({ id }) => id === FIRST)) return named;
    const { nameless } = this;
    await nameless.drive.followTheSite();
    return (await nameless.drive.work()).size ? [...named, nameless] : named;
  }

  async add(name) {
    const pupil = new Pupil(this, crypto.getRandomValues(new Uint32Array(2)).join("-"));
    await pupil.note({ name });
    return pupil;
  }
}
