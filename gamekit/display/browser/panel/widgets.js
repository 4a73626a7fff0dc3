// The browser's half of panel.py. Each widget gets a copy of this script, so what they share is kept on the page.

function make(tag, className, properties = {}) {
  return Object.assign(document.createElement(tag), { className }, properties);
}

function button(label, onclick) {
  return make("button", "gamekit-link", { type: "button", textContent: label, onclick });
}

function closeButton(title, onclick) {
  const made = make("button", "gamekit-close", { type: "button", textContent: "×", title, onclick });
  made.setAttribute("aria-label", title);
  return made;
}

function ancestor(widget, className) {
  return !widget || widget.hasClass(className) ? widget : ancestor(widget.parent, className);
}

// JupyterLab's own object for the notebook that a widget is in. Voilà and other front ends have none.
async function notebookOf(model, el) {
  const views = await Promise.all(Object.values((await model.widget_manager.get_model(model.get("own_id"))).views));
  const view = views.find((each) => each.el === el);
  await view?.displayed;
  return ancestor(view?.luminoWidget, "jp-NotebookPanel") ?? el.closest(".jp-NotebookPanel")?.gamekitPanel?.notebook;
}

export default {
  render({ model, el }) {
    const stop = new AbortController();
    const render = { Beside: renderBeside, Alarm: renderAlarm, HandIn: renderHandIn }[model.get("kind")];
    if (!render) renderCaller(model, el, stop.signal);
    // Not awaited: a view has no parents until it has been rendered.
    else notebookOf(model, el).then((notebook) => stop.signal.aborted || render(model, el, notebook, stop.signal));
    return () => stop.abort();
  },
};
