// Asks who is working. A name keeps work apart, and is no password.

import { button, make, showDialog } from "./elements.js";
import { config, texts } from "./settings.js";

const LONGEST_NAME = 80;
// A browser also reloads the tabs of yesterday.
const MS_TO_REMEMBER = 30 * 60_000;
const KEY = `gamekit working ${config.baseUrl}`;

// Who was working in this tab. An `id` of null means that the page must ask.
function tabMemory(id) {
  try {
    if (id !== undefined) sessionStorage.setItem(KEY, JSON.stringify({ id, time: Date.now() }));
    return JSON.parse(sessionStorage.getItem(KEY)) ?? {};
  } catch {
    return {}; // The browser's settings forbid storage.
  }
}

export async function whoIsWorking(pupils) {
  const [known, { id, time }] = [await pupils.all(), tabMemory()];
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload" && Date.now() - time < MS_TO_REMEMBER;
  const same = isReload && [...known, pupils.nameless].find((each) => each.id === id);
  const mustAsk = known.length || (isReload && id === null);
  const pupil = same || (mustAsk ? await ask(pupils, known) : pupils.nameless);
  const remember = () => tabMemory().id === null || tabMemory(pupil.id);
  tabMemory(pupil.id);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, remember, true);
  // Back may bring the page up as it was left, to whoever sits there now.
  addEventListener("pageshow", ({ persisted }) => persisted && askAgain());
  return pupil;
}

export function askAgain() {
  tabMemory(null);
  location.reload();
}

// `take` gets the name, and may return a complaint.
export function nameForm(label, submit, take, value = "") {
  const input = make("input", { value, required: true, pattern: ".*\\S.*", maxLength: LONGEST_NAME, autocomplete: "off" });
  input.oninput = () => input.setCustomValidity("");
  const onsubmit = async (event) => {
    event.preventDefault();
    input.setCustomValidity((await take(input.value.normalize().trim().replace(/\s+/g, " "))) ?? "");
    input.reportValidity();
  };
  return make("form", { className: "gamekit-name", onsubmit }, make("label", {}, label, input), make("button", {}, submit));
}

function ask(pupils, known) {
  return new Promise((resolve) => {
    let isAnswered = false;
    const choose = (pupil) => {
      isAnswered = true;
      dialog.close();
      resolve(pupil);
    };
    const names = known.map((pupil) => button(pupil.name || texts.nameless, () => choose(pupil), "gamekit-main"));
    const lead = names.length ? [make("p", {}, texts.go_back)] : [];
    const form = nameForm(texts.someone_new, texts.begin, async (name) => choose((await pupils.named(name)) ?? (await pupils.add(name))));
    const dialog = showDialog(texts.who, make("div", {}, ...lead, ...names), form, make("small", {}, texts.no_password));
    // Enter or Escape must not open the first name's work.
    form.querySelector("input").focus();
    dialog.addEventListener("close", () => isAnswered || resolve(ask(pupils, known)));
  });
}
