// Keep my work in a folder. The browser's storage stays the master, so a folder that goes away loses nothing,
// and whatever has changed in the folder is taken in before anything there is replaced.

import { arrivalInFolder } from "./arrivals.js";
import { fingerprint, folderOf, nameOf } from "./content.js";
import { NOTES, isClutter, notesIn } from "./folder.js";
import { asFileName, isSameName } from "./my_work.js";
import { UserError, refuseIfLarge } from "./errors.js";

const WRITING = { mode: "readwrite" };

const bytesIn = async (file) => new Uint8Array(await file.arrayBuffer());

function unlessMissing(error) {
  if (error.name !== "NotFoundError") throw error;
}

async function folderIn(top, path, create = false) {
  for (const name of path ? path.split("/") : []) top = await top.getDirectoryHandle(name, { create });
  return top;
}

const fileIn = async (top, path, create = false) => (await folderIn(top, folderOf(path), create)).getFileHandle(nameOf(path), { create });

const readIn = (top, path) => fileIn(top, path).then((handle) => handle.getFile()).then(bytesIn).catch(unlessMissing);

// The browser writes a draft, and gives it the file's name on closing.
async function writeIn(top, { path, bytes }) {
  const stream = await (await fileIn(top, path, true)).createWritable();
  await stream.write(bytes);
  await stream.close();
}

async function entriesIn(folder, before = "", found = []) {
  for await (const [name, handle] of folder.entries()) {
    const path = before + name.normalize();
    if (isClutter(path) && path !== NOTES) continue;
    if (handle.kind === "directory") await entriesIn(handle, `${path}/`, found);
    else {
      const file = await handle.getFile();
      // An empty file is what a write that was cut short leaves.
      if (file.size) found.push({ path, size: file.size, read: () => bytesIn(file) });
      refuseIfLarge(found.map(({ size }) => size));
    }
  }
  return found;
}

// A stick, or a class's folder, gets a folder with the pupil's name.
export async function chooseFolder(name) {
  const picked = await showDirectoryPicker({ id: "gamekit", ...WRITING }).catch((error) => {
    if (error.name !== "AbortError") throw error;
  });
  if (!picked) return null;
  const isOwn = isSameName(picked.name, asFileName(name)) || (await readIn(picked, NOTES)) || (await folderIn(picked, "notebooks/challenges").catch(unlessMissing));
  let spelling = asFileName(name);
  for await (const other of picked.keys()) if (isSameName(other, spelling)) spelling = other;
  const own = isOwn ? picked : await folderIn(picked, spelling, true);
  const owner = notesIn(await readIn(own, NOTES)).pupil;
  if (owner && !isSameName(owner, name)) throw new UserError("others_folder", { name: owner });
  return own;
}

export class Mirror {
  // The fingerprint of each file in the folder. Null until it has been read, and after a failure.
  #there = null;
  // What this visit has added to each file's history.
  #noted = new Map();
  isStopped = false;
  isCurrent = false;

  constructor(handle, work) {
    Object.assign(this, { handle, work });
  }

  // A browser forgets its permission between visits, and asks for it again only after a click.
  askForPermission() {
    return this.handle.requestPermission(WRITING);
  }

  // Returns what to tell the pupil. Other tabs wait their turn.
  update() {
    return navigator.locks.request("gamekit mirror", async () => {
      try {
        if ((await this.handle.queryPermission(WRITING)) !== "granted") throw new UserError("folder_locked", { name: this.handle.name });
        const lines = [];
        for (let tries = 0; tries < 3; tries++) {
          if (this.isStopped) return lines;
          if (!this.#there) lines.push(...(await this.#takeIn()));
          this.isCurrent = await this.#writeChanges();
          if (this.isCurrent) return lines;
          this.#there = null;
        }
        throw new Error(this.handle.name);
      } catch (error) {
        [this.#there, this.isCurrent] = [null, false];
        throw error;
      }
    });
  }

  async #takeIn() {
    const arrival = await arrivalInFolder(await entriesIn(this.handle));
    const { lines } = await this.work.takeIn(arrival, true);
    this.#there = new Map([...arrival.files].map(([path, bytes]) => [path, fingerprint(path, bytes)]));
    this.#noted.clear();
    return lines;
  }

  // False if it met a file that has changed in the folder.
  async #writeChanges() {
    const { folder, pupil } = this.work;
    const [here, there, passed] = [await folder.fingerprints(), this.#there, new Map()];
    const isLessons = (path) => Number(here.get(path) === folder.originals[path]);
    const differing = [...new Set([...here.keys(), ...there.keys()])].filter((path) => here.get(path) !== there.get(path));
    // The pupil's own first, and what has gone from here last, in case the stick is pulled.
    for (const path of differing.sort((one, other) => here.has(other) - here.has(one) || isLessons(one) - isLessons(other))) {
      if (this.isStopped) return true;
      const found = await readIn(this.handle, path);
      const isAsLeft = found ? !found.length || fingerprint(path, found) === there.get(path) : !there.has(path);
      if (!isAsLeft) return false;
      if (!here.has(path)) {
        await (await folderIn(this.handle, folderOf(path))).removeEntry(nameOf(path));
        there.delete(path);
        continue;
      }
      const file = await folder.readToTakeAlong(path);
      if (!file) continue;
      await writeIn(this.handle, file);
      const print = fingerprint(path, file.bytes);
      there.set(path, print);
      passed.set(path, [print]);
    }
    if (passed.size) {
      await folder.extendHistory(passed, this.#noted);
      for (const [path, [print]] of passed) this.#noted.set(path, print);
      await writeIn(this.handle, await folder.notesToTakeAlong(pupil.name));
    }
    return true;
  }
}
