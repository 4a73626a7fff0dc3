// A fresh copy of a lesson, and earlier versions of a notebook. Each opens beside the pupil's own.

import { bytesOf, fingerprint, isNotebook, nameOf } from "./content.js";
import { button, filled, make } from "./elements.js";
import { namesBeside } from "./merging.js";
import { warn } from "./notices.js";
import { language, texts } from "./settings.js";

async function openBeside({ app, folder }, path, word, bytes) {
  const [here, print] = [await folder.fingerprints(), fingerprint(path, bytes)];
  for (const place of namesBeside(path, (number) => `_${word}${number > 1 ? `_${number}` : ""}`)) {
    if (!here.has(place)) await folder.write(place, bytes);
    if ((here.get(place) ?? print) === print) return void (await app.commands.execute("docmanager:open", { path: place }));
  }
}

async function openFreshCopy(work, path) {
  await openBeside(work, path, "fresh", await work.folder.drive.shipped.read(path));
  await markAsTold(work, path);
}

const markAsTold = ({ folder }, path) => folder.setOrigin(path, folder.originals[path]);

export function tellOfNewerLessons(work) {
  let notice = null;
  work.app.shell.currentChanged.connect(async (_, { newValue }) => {
    const path = newValue?.context?.path ?? "";
    const isBehind = isNotebook(path) && (await work.folder.origins())[path] !== work.folder.originals[path];
    notice?.remove();
    if (!isBehind) return;
    const actions = { [texts.fresh]: () => openFreshCopy(work, path), [texts.close]: () => markAsTold(work, path) };
    notice = warn(filled(texts.newer_lesson, { name: nameOf(path) }), "", actions);
  });
}

// For the notebook on show.
export async function copyButtons(work, closeDialog) {
  const path = work.app.shell.currentWidget?.context?.path ?? "";
  if (!isNotebook(path)) return [];
  const offer = (label, open) =>
    button(label, () => {
      closeDialog();
      open().catch((error) => warn(work.explain(error)));
    });
  const same = [work.folder.originals[path], (await work.folder.fingerprints()).get(path)];
  const versions = (await work.folder.drive.versions(path)).filter((each) => !same.includes(fingerprint(path, bytesOf(each))));
  const buttons = versions.reverse().map((each) => {
    const time = new Date(each.last_modified).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    return offer(time, () => openBeside(work, path, "earlier", bytesOf(each)));
  });
  if (work.folder.originals[path]) buttons.push(offer(texts.fresh, () => openFreshCopy(work, path)));
  return buttons.length ? [make("h3", {}, filled(texts.versions, { name: nameOf(path) })), ...buttons] : [];
}
