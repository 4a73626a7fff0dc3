// One pupil's files: those that the browser has stored, laid over those that the site ships.

import { bytesOf, fingerprint, folderOf, isNotebook, modelOf, nameOf } from "./content.js";
import { PupilFolder, RECORD, isClutter } from "./folder.js";
import { NotFetched } from "./shipped.js";

const MOST_VERSIONS = 6;
const MS_BETWEEN_VERSIONS = 5 * 60_000;

const printOf = (model) => fingerprint(model.path, bytesOf(model));
const timeOf = (model) => Date.parse(model.last_modified);

export const driveClass = ({ BrowserStorageDrive, FILE }, shipped) =>
  class extends BrowserStorageDrive {
    shipped = shipped;
    // Tells of a change to any file, in this tab or another.
    changes = new EventTarget();
    #known = new Map();
    #otherTabs;

    constructor(options) {
      super(options);
      this.#otherTabs = new BroadcastChannel(options.storageName);
      this.#otherTabs.onmessage = ({ data }) => this.#changed(data);
      this.fileChanged.connect((_, { newValue }) => this.#forget(newValue?.path));
    }

    #changed(path) {
      this.#known.delete(path);
      this.changes.dispatchEvent(new Event("change"));
    }

    #forget(path) {
      this.#changed(path);
      this.#otherTabs.postMessage(path);
    }

    async _getServerDirectory(path) {
      return shipped.listing(path);
    }

    async _getServerContents(path, options) {
      const model = shipped.listing(folderOf(path)).get(nameOf(path));
      if (!model || !options?.content) return model ?? null;
      if (model.type === "directory") return { ...model, content: [...shipped.listing(path).values()] };
      if (await (await this.storage).getItem(path)) return null;
      return { ...model, ...modelOf(path, await shipped.read(path)), mimetype: FILE.getType(path.slice(path.lastIndexOf("."))) };
    }

    // The `print` and the `origin` of each stored file, by its path.
    async stored() {
      const storage = await this.storage;
      const about = (item) => item && item.type !== "directory" && { print: printOf(item), origin: item.origin };
      const paths = (await storage.keys()).filter((path) => !isClutter(path));
      for (const path of paths) if (!this.#known.has(path)) this.#known.set(path, storage.getItem(path).then(about));
      const found = await Promise.all(paths.map((path) => this.#known.get(path)));
      return new Map(paths.map((path, index) => [path, found[index]]).filter(([, each]) => each));
    }

    // The fingerprints of what the pupil has made or changed. Merely running a lesson may write the record.
    async work() {
      const isWork = ([path, { print }]) => print !== shipped.fingerprints[path] && nameOf(path) !== RECORD;
      return new Map([...(await this.stored())].filter(isWork).map(([path, { print }]) => [path, print]));
    }

    async setOrigin(path, origin) {
      const storage = await this.storage;
      const item = await storage.getItem(path);
      if (item) await storage.setItem(path, { ...item, origin });
      this.#forget(path);
    }

    // Drops each stored file that is as it came from an earlier site, so that the present one shows.
    async followTheSite() {
      for (const [path, { print, origin: noted }] of await this.stored()) {
        const latest = shipped.fingerprints[path];
        if (!latest) continue;
        const origin = print === latest ? latest : (noted ?? (await this.#originInVersions(path)));
        if (print === origin && origin !== latest) await (await this.storage).removeItem(path);
        else if (origin !== noted) await this.setOrigin(path, origin);
      }
    }

    // Release 0.2.0 noted no origin, but JupyterLab keeps a version of each file that it opens. Its time tells
    // whether the site gave it: a browser writes milliseconds, and the build wrote none, or more.
    async #originInVersions(path) {
      const [first] = await this.versions(path);
      return first && !first.origin && !/\.\d{3}Z$/.test(first.last_modified) ? printOf(first) : undefined;
    }

    async save(path, options = {}) {
      if (this.isDisposed) throw new Error(path);
      const isVersioned = isNotebook(path) && !options.chunk && (await (await this.storage).getItem(path));
      const last = isVersioned && (await this.versions(path)).at(-1);
      // With no room for a version, there may still be room for the file.
      if (isVersioned && !(Date.now() - (last?.kept ?? 0) < MS_BETWEEN_VERSIONS)) await this.createCheckpoint(path).catch(() => {});
      return this.#withFolder(await super.save(path, options));
    }

    async copy(path, folder) {
      return this.#withFolder(await super.copy(path, folder));
    }

    async newUntitled(options) {
      return this.#withFolder(await super.newUntitled(options));
    }

    async rename(from, to) {
      const versions = await this.versions(from);
      const renamed = await super.rename(from, to);
      if (versions.length) await (await this.checkpoints).setItem(to, versions.map((each) => ({ ...each, name: nameOf(to), path: to })));
      return this.#withFolder(renamed);
    }

    // If a newer site lacked a folder that is only shipped, the work in it would be hidden.
    async #withFolder(model) {
      const path = folderOf(model.path);
      if (path && !(await (await this.storage).getItem(path))) await this.save(path, { type: "directory", format: "json" });
      return model;
    }

    // Models, the oldest first.
    async versions(path) {
      return ((await (await this.checkpoints).getItem(path)) ?? []).filter(Boolean);
    }

    // JupyterLite keeps the last five, so five presses of Ctrl+S would push out all that is worth having.
    async createCheckpoint(path) {
      const [versions, now] = [await this.versions(path), await this.get(path, { content: true })];
      if (!versions.length || printOf(versions.at(-1)) !== printOf(now)) {
        versions.push({ ...now, kept: Date.now() });
        const gaps = versions.slice(1, -1).map((each, index) => timeOf(versions[index + 2]) - timeOf(each));
        // The one that was soonest overtaken goes. When none was soon, the oldest does.
        const least = Math.min(...gaps);
        if (versions.length > MOST_VERSIONS) versions.splice(least < 2 * MS_BETWEEN_VERSIONS ? gaps.indexOf(least) + 1 : 0, 1);
        await (await this.checkpoints).setItem(path, versions);
      }
      return { id: String(versions.length - 1), last_modified: versions.at(-1).last_modified };
    }

    async restoreCheckpoint(path, id) {
      const wanted = (await this.versions(path))[Number(id)];
      await this.createCheckpoint(path);
      await super.save(path, wanted);
      await this.setOrigin(path, wanted.origin);
    }
  };

// The drive knows without reading every file.
export class SiteFolder extends PupilFolder {
  constructor(contents, drive) {
    super(contents, drive.shipped.fingerprints);
    this.drive = drive;
  }

  async fingerprints() {
    const stored = [...(await this.drive.stored())].map(([path, { print }]) => [path, print]);
    return new Map([...Object.entries(this.originals), ...stored]);
  }

  // With no network, one of the lessons' own photos stays behind. It is nobody's work.
  readToTakeAlong(path) {
    return super.readToTakeAlong(path).catch((error) => (error instanceof NotFetched ? null : Promise.reject(error)));
  }

  async origins() {
    const stored = [...(await this.drive.stored())].filter(([path, { origin }]) => origin && this.originals[path]);
    return { ...this.originals, ...Object.fromEntries(stored.map(([path, { origin }]) => [path, origin])) };
  }

  setOrigin(path, origin) {
    return this.drive.setOrigin(path, origin);
  }
}
