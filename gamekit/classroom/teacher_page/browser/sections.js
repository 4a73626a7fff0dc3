// Joins each section to its half in sections.py. The views are grid.js's own.

const { texts } = details();
// By number: the `tree` that the teacher chose, and `show`, which takes what Python has made of it.
const sources = new Map();
const closers = new Map();
let python;
let sourcesOpened = 0;

const viewOf = (section) => document.querySelector(`#${section} .view`);
const say = (section, className, role, ...words) => viewOf(section).replaceChildren(Object.assign(make("p", className, words), { role }));

function closeSection(section) {
  closers.get(section)?.();
  closers.delete(section);
  viewOf(section).replaceChildren();
}

function showBroken(reason) {
  console.error(reason);
  python = null;
  for (const section of [...closers.keys()]) {
    closeSection(section);
    say(section, "problem", "alert", texts.broken);
  }
}

function startOnce() {
  const jobs = { ...folderJobs((source) => sources.get(source).tree), show: (source, data) => sources.get(source)?.show(data) };
  Object.assign(jobs, { showProjects, closeProjects, showArcade, saveArcade });
  return (python ??= startPython(jobs, showBroken).catch(showBroken));
}

// `makeView` gets an element and a way to tell Python, and gives `show` and, if need be, `remove`.
async function openSection(section, tree, makeView) {
  const source = ++sourcesOpened;
  let send, view;
  closeSection(section);
  closers.set(section, () => {
    sources.delete(source);
    closeProjects(source);
    send?.({ close: source });
    view?.remove?.();
  });
  sources.set(source, { tree, show: (data) => view.show(data) });
  say(section, "", "status", make("progress", ""), ` ${texts.starting}`);
  send = await startOnce();
  if (!sources.has(source)) return;
  const element = make("div", "gamekit-class");
  view = await makeView(element, (message) => send({ source, message }));
  viewOf(section).replaceChildren(element);
  send({ open: section, source, name: tree.name });
}

function markHandIns(chosen) {
  if (!chosen.length) return;
  openSection("hand-ins", { name: "", list: async () => chosen }, (element, tell) => {
    const marking = markingView(texts, tell, () => closeSection("hand-ins"));
    element.classList.add("class-is-marking");
    element.append(marking);
    return { show: (data) => marking.show(data.marking) };
  });
}

// It stands for the model of Jupyter's widget, which `render` expects.
async function gridView(el, send) {
  const values = { texts, shown: {}, marking: {} };
  let show;
  const model = {
    get: (name) => values[name],
    on: (_changes, listener) => (show = listener),
    off() {},
    send,
    widget_manager: { get_model: () => ({ comm_live: true }) },
  };
  return { remove: await render({ model, el }), show: (data) => show(Object.assign(values, data)) };
}

for (const input of document.querySelectorAll("#hand-ins input")) {
  input.onclick = (event) => {
    if (!(input.webkitdirectory && window.showDirectoryPicker)) return void startOnce();
    // An input leaves out empty folders, and so the pupils who have handed nothing in.
    event.preventDefault();
    pickFolder("hand-ins", (folder) => markHandIns([folder]));
  };
  input.onchange = () => {
    markHandIns(fromFiles([...input.files]));
    input.value = "";
  };
}

// Anywhere on the page: a file that missed would be opened in its place, and the marks would be gone.
ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("is-dragging");
};
ondragleave = () => document.body.classList.remove("is-dragging");
ondrop = (event) => markHandIns(droppedIn(event));

function droppedIn(event) {
  event.preventDefault();
  ondragleave();
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  return items.flatMap((item) => (item.webkitGetAsEntry() ? fromEntry(item.webkitGetAsEntry()) : fromFiles([item.getAsFile()])));
}

async function pickFolder(section, use) {
  startOnce();
  try {
    use(fromHandle(await showDirectoryPicker({ mode: "read" })));
  } catch (error) {
    if (error.name !== "AbortError") say(section, "problem", "alert", error.message);
  }
}

document.querySelector("#grid .choose").onclick = () =>
  window.showDirectoryPicker
    ? pickFolder("grid", (folder) => openSection("grid", folder, gridView))
    : say("grid", "problem", "alert", texts.noFolders);
