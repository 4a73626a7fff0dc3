// Put before the script of each widget that needs the notebook that it is in.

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
