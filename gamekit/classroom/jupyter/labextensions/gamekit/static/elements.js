export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (label, onclick, className = "") => make("button", { type: "button", onclick, className }, label);

export const filled = (text, values) => text.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

export function addStyle(name) {
  document.head.append(make("link", { rel: "stylesheet", href: new URL(name, import.meta.url) }));
}

export function showDialog(title, ...children) {
  const dialog = make("dialog", { className: "gamekit-dialog", ariaLabel: title }, make("h2", {}, title), ...children);
  dialog.addEventListener("close", () => dialog.remove());
  // JupyterLab would take the letters for its shortcuts.
  dialog.dataset.lmSuppressShortcuts = "true";
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
