// Asks who is working. A name keeps work apart, and is no password.

import { button, make, showDialog } from "./elements.js";
import { config, texts } from "./settings.js";

const LONGEST_NAME = 80;
// A browser also reloads the tabs of yesterday.
const MS_TO_REMEMBER = 30 * 60_000;
// Long enough to pick a lesson on the front page, and shorter than a change of class.
const MS_TO_PICK_A_LESSON = 2 * 60_000;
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
  const [arrival, msAway] = [performance.getEntriesByType("navigation")[0]?.type, Date.now() - time];
  const isReload = arrival === "reload" && msAway < MS_TO_REMEMBER;
  const isFromTheSite = arrival === "navigate" && document.referrer.startsWith(new URL(config.baseUrl, location).href);
  const isNextLesson = isFromTheSite && msAway < MS_TO_PICK_A_LESSON;
  // Only a name at the top of the page would show a newcomer that the work is not theirs.
  const same = [...known, pupils.nameless].find((each) => each.id === id && (isReload || (isNextLesson && each.name)));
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
