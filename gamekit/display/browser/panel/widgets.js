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

export default {
  render({ model, el }) {
    const stop = new AbortController();
    const render = {
      Beside: renderBeside,
      ErrorBanner: renderErrorBanner,
      HandIn: renderHandIn,
      CellWatcher: renderCellWatcher,
      Resumer: renderResumer,
      AnswerEditor: renderAnswerEditor,
      Keep: renderKeep,
      Painter: renderPainter,
    }[model.get("kind")];
    if (!render) renderScroller(model, el, stop.signal);
    // Not awaited: a view has no parents until it has been rendered.
    else notebookOf(model, el).then((notebook) => stop.signal.aborted || render(model, el, notebook, stop.signal));
    return () => stop.abort();
  },
};
