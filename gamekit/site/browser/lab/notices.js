// What the site adds to JupyterLab's page: progress, warnings, and the way home.

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

const notices = make("div", { className: "gamekit-site-notices" });
document.head.append(make("style", { textContent: site.style }));
document.body.append(notices);
document.querySelector(".jupyterlite-loading-indicator-text")?.replaceChildren(texts.opening);

function warn(text, detail = "") {
  const notice = make("div", { className: "gamekit-site-notice gamekit-site-warning", role: "alert" });
  const close = make("button", { onclick: () => notice.remove() }, texts.close);
  notice.append(make("span", {}, text, make("small", {}, detail)), close);
  notices.append(notice);
}

function showProgress(kernel) {
  const bar = make("progress", { value: 0 });
  const words = make("span", {}, texts.fetching);
  const notice = make("div", { className: "gamekit-site-notice gamekit-site-loading", role: "status" }, words, bar);
  notices.append(notice);
  kernel._worker.addEventListener("message", ({ data }) => {
    if (!data?.gamekit) return;
    bar.value = data.gamekit.fraction;
    if (bar.value < 1) return;
    bar.removeAttribute("value");
    words.textContent = texts.starting;
  });
  kernel.ready
    .catch((reason) => kernel.isDisposed || warn(texts.broken, String(reason).trim().split("\n").at(-1)))
    .then(() => notice.remove());
}

function welcome(app) {
  const link = make("a", { className: "gamekit-site-home", href: config.baseUrl + home }, texts.home);
  document.getElementById("jp-top-panel").append(link);
  if (!askedFor) app.commands.execute("filebrowser:open-path", { path: start });
}

// So that a reload, or a bookmark, comes back to the same notebook.
function nameTheNotebookInTheAddress({ shell }) {
  const name = () => {
    const path = shell.currentWidget?.context?.path;
    if (path) history.replaceState(history.state, "", `?path=${path.split("/").map(encodeURIComponent).join("/")}`);
  };
  shell.currentChanged.connect(() => setTimeout(name));
  shell.currentPathChanged.connect(() => setTimeout(name));
}
