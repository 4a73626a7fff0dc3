// Progress and warnings, at the foot of the page.

import { button, make } from "./elements.js";
import { texts } from "./settings.js";

const notices = make("div", { className: "gamekit-site-notices" });
document.body.append(notices);
document.querySelector(".jupyterlite-loading-indicator-text")?.replaceChildren(texts.opening);

// Any button takes it away. `actions` maps more buttons' labels to what they do.
export function warn(text, detail = "", actions = {}) {
  const notice = make("div", { className: "gamekit-site-notice gamekit-site-warning", role: "alert" });
  const buttons = Object.entries({ ...actions, [texts.close]: actions[texts.close] }).map(([label, act]) =>
    button(label, () => {
      notice.remove();
      act?.();
    }),
  );
  notice.append(make("span", {}, text, make("small", {}, detail)), ...buttons);
  [...notices.children].find((other) => other.textContent === notice.textContent)?.remove();
  notices.append(notice);
  return notice;
}

export function showProgress(kernel) {
  const bar = make("progress", { value: 0 });
  const words = make("span", {}, texts.fetching);
  const notice = make("div", { className: "gamekit-site-notice gamekit-site-loading", role: "status" }, words, bar);
  notices.append(notice);
  kernel._worker.addEventListener("message", ({ data }) => {
    if (!data?.gamekit) return;
    bar.value = data.gamekit.fraction;
    if (bar.value === 1) words.textContent = texts.starting;
  });
  kernel.ready
    .catch((reason) => kernel.isDisposed || warn(texts.broken, String(reason).trim().split("\n").at(-1)))
    .then(() => notice.remove());
}
