// Puts an arrival in the pupil's folder. It replaces only an untouched lesson, or what the arrival grew from.

import { fingerprint, isNotebook, jsonBytes, jsonIn, nameOf, notebookIn } from "./content.js";
import { RECORD } from "./folder.js";

export function* namesBeside(path, ending = (number) => ` (${number + 1})`) {
  const [, stem, suffix = ""] = path.match(/^(.*?[^/])(\.[^./]*)?$/s);
  for (let number = 1; ; number++) yield stem + ending(number) + suffix;
}

// Returns the paths that were `written`, and the `copies`: pairs of a file that was kept and the one beside it.
// A copy that `isMirror` is expected to lag behind. An old zip is not: it may be opened to get something back.
export async function merge({ files, notes }, folder, isMirror = false) {
  const [here, history] = [await folder.fingerprints(), await folder.history()];
  const [written, copies, passed] = [[], [], new Map()];
  for (const [path, bytes] of files) {
    const [theirs, ours, ancestors] = [fingerprint(path, bytes), here.get(path), notes.history.get(path) ?? []];
    const isFree = !ours || ours === folder.originals[path] || ancestors.includes(ours);
    const isUntouched = [notes.originals[path], folder.originals[path]].includes(theirs);
    let place = path;
    if (ours && ours !== theirs) {
      if (nameOf(path) === RECORD) {
        await folder.write(path, joinedRecords((await folder.read(path)).bytes, bytes));
        continue;
      }
      const isBehind = ours !== folder.originals[path] && history.get(path)?.includes(theirs);
      if (isUntouched || (isMirror && isBehind)) continue;
      // What has been here before must not undo what came after it.
      if (!isFree || isBehind) {
        for (place of namesBeside(path)) if (here.get(place) === theirs || !(here.has(place) || files.has(place))) break;
        copies.push([path, place]);
      } else if (isNotebook(path)) await folder.contents.createCheckpoint(path);
    }
    if (here.get(place) !== theirs) {
      await folder.write(place, isNotebook(path) ? untrusted(bytes) : bytes);
      if (place === path && notes.originals[path]) await folder.setOrigin(path, notes.originals[path]);
      here.set(place, theirs);
      written.push(place);
    }
    if (!isUntouched) passed.set(place, [...ancestors.filter((print) => print !== theirs), theirs]);
  }
  await folder.extendHistory(passed);
  return { written, copies };
}

// The site takes a notebook's word that its outputs may run scripts.
function untrusted(bytes) {
  const notebook = notebookIn(bytes);
  for (const cell of notebook?.cells ?? []) delete cell.metadata?.trusted;
  return notebook ? jsonBytes(notebook) : bytes;
}

// Of each challenge, the entry with the later try. teaching/record.py has the format.
function joinedRecords(ourBytes, theirBytes) {
  const [ours, theirs] = [ourBytes, theirBytes].map(jsonIn);
  if (!ours?.challenges) return theirBytes;
  if (theirs?.version !== ours.version) return ourBytes;
  const latest = (entry) => (entry ? Math.max(entry.last_try ?? 0, entry.solved_at ?? 0) : -1);
  const lessons = new Map(Object.entries(ours.challenges));
  for (const [lesson, entries] of Object.entries(theirs.challenges ?? {})) {
    const later = Object.entries(entries ?? {}).filter(([number, entry]) => latest(entry) > latest(lessons.get(lesson)?.[number]));
    lessons.set(lesson, { ...lessons.get(lesson), ...Object.fromEntries(later) });
  }
  return jsonBytes({ ...ours, written: Math.max(ours.written, theirs.written) || 0, challenges: Object.fromEntries(lessons) });
}
