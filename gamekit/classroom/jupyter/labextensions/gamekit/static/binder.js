// My work, on a server that keeps nothing.

import { button, make } from "./elements.js";
import { PupilFolder } from "./folder.js";
import { MyWork } from "./my_work.js";

export function offerMyWork(app, { languages, originals, others }) {
  const folder = new PupilFolder(app.serviceManager.contents, originals, others);
  const pupil = { name: "", adopt: (name) => (pupil.name ||= name) };
  let texts = languages.en;
  const show = () => new MyWork(app, folder, texts, pupil).show(make("p", {}, texts.keeps_nothing));
  const opener = button(texts.title, show, "gamekit-my-work");
  const followTheLesson = async () => {
    const context = app.shell.currentWidget?.context;
    await context?.ready;
    texts = languages[context?.model.getMetadata?.("gamekit")?.language] ?? texts;
    opener.textContent = texts.title;
  };
  app.shell.currentChanged?.connect(followTheLesson);
  app.restored.then(() => {
    document.getElementById("jp-top-panel")?.append(make("div", { className: "gamekit-top" }, opener));
    followTheLesson();
  });
}
