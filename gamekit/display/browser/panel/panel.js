// One panel in each notebook's tab. It shows the content of the cell that asked last.
//
// It is not a panel of JupyterLab's, such as the sidecar package makes. That belongs to no notebook: it
// outlives a kernel, stays on show beside another lesson, and needs an extension on the school's server.

const LEAST_WIDTH_FOR_A_PANEL = 800;
const WIDTH_FOR_A_FILE_LIST_TOO = 1300;
// A cell that is run again lets go of the panel and then asks for it. The notebook should not jump meanwhile.
const MS_TO_STAY_EMPTY = 1500;

// Returns a function that takes the widget away again.
function mount(model, parent) {
  const holder = parent.appendChild(make("div", "gamekit-holder"));
  const manager = model.widget_manager;
  const made = manager.get_model(model.get("content_id")).then(async (content) => {
    const view = await manager.create_view(content);
    // Lumino's own attach and detach refuse an element that is off the page. A parent of its own does not.
    const root = new (Object.getPrototypeOf(view.luminoWidget.constructor))();
    root.processMessage({ type: "after-attach" });
    holder.append(root.node);
    root.addWidget(view.luminoWidget);
    return view;
  });
  return () => {
    holder.remove();
    made.then((view) => view.remove());
  };
}

class Panel {
  #node = make("aside", "gamekit-panel");
  #cells = [];
  #closed = false;
  #shown = null;
  #unmount = null;
  #emptying = null;

  constructor(notebook, texts) {
    this.notebook = notebook;
    const close = closeButton(texts.close, () => {
      this.#closed = true;
      this.#arrange();
      notebook.content.activate();
    });
    this.#node.setAttribute("aria-label", texts.name);
    this.#node.append(this.#grip(texts.resize), close);
    this.#node.addEventListener("keydown", (event) => this.#passOn(event));
    this.#node.addEventListener("gamekit-left", () => notebook.content.activate());
    notebook.node.append(this.#node);
    const shell = ancestor(notebook, "jp-LabShell");
    const listsFiles = shell?.node.querySelector("#filebrowser")?.offsetWidth;
    if (listsFiles && notebook.isVisible && notebook.node.offsetWidth < WIDTH_FOR_A_FILE_LIST_TOO) shell.collapseLeft();
    new ResizeObserver(() => this.#arrange()).observe(notebook.content.node);
  }

  // `cell` has a `model`, and a `place` function that is told "panel", "elsewhere" or "cell".
  open(cell) {
    this.#cells = [...this.#cells.filter((other) => other !== cell), cell];
    this.#closed = false;
    this.#arrange();
  }

  release(cell) {
    this.#cells = this.#cells.filter((other) => other !== cell);
    clearTimeout(this.#emptying);
    this.#emptying = setTimeout(() => this.#arrange(), MS_TO_STAY_EMPTY);
  }

  #arrange() {
    const { node, content } = this.notebook;
    // A tab that is behind another has no width, but it still has the width that Lumino gave it.
    const roomy = (node.offsetWidth || parseFloat(node.style.width) || innerWidth) >= LEAST_WIDTH_FOR_A_PANEL;
    const idOf = (cell) => cell?.model.get("content_id") ?? null;
    const last = roomy ? this.#cells.at(-1) : undefined;
    this.#node.style.top = content.node.style.top;
    // A closed panel keeps its game, which can then still tell of an error.
    this.#node.hidden = !last || this.#closed;
    node.classList.toggle("gamekit-has-panel", !this.#node.hidden);
    if (this.#shown !== idOf(last)) {
      this.#unmount?.();
      this.#shown = idOf(last);
      this.#unmount = last && mount(last.model, this.#node);
    }
    const isOnShow = (cell) => idOf(cell) === this.#shown && !this.#closed;
    for (const cell of this.#cells) cell.place(!roomy ? "cell" : isOnShow(cell) ? "panel" : "elsewhere");
  }

  // JupyterLab's keys for running a cell work only inside the notebook.
  #passOn(event) {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey)) return;
    event.preventDefault();
    event.stopPropagation();
    const { activeCell, node } = this.notebook.content;
    const target = activeCell?.node.offsetParent ? activeCell.node : node;
    target.focus({ preventScroll: true });
    target.dispatchEvent(new KeyboardEvent("keydown", event));
  }

  #grip(title) {
    const grip = make("div", "gamekit-grip", { title });
    const { node } = this.notebook;
    grip.onpointerdown = (event) => {
      event.preventDefault();
      grip.setPointerCapture(event.pointerId);
    };
    grip.onpointermove = (event) => {
      if (!grip.hasPointerCapture(event.pointerId)) return;
      const { right, width } = node.getBoundingClientRect();
      node.style.setProperty("--gamekit-share", `${(100 * (right - event.clientX)) / width}%`);
    };
    return grip;
  }
}

function renderBeside(model, el, notebook, signal) {
  const texts = model.get("texts");
  const panel = notebook && (notebook.node.gamekitPanel ??= new Panel(notebook, texts));
  const line = el.appendChild(make("div", "gamekit-line"));
  const show = button(texts.show, () => panel.open(cell));
  let unmount = null;
  const cell = {
    model,
    place(where) {
      if (line.dataset.where === where) return;
      line.dataset.where = where;
      line.hidden = where === "cell";
      line.replaceChildren(where === "panel" ? texts.line : show);
      if (where === "cell") return void (unmount ??= mount(model, el));
      unmount?.();
      unmount = null;
    },
  };
  if (panel) panel.open(cell);
  else cell.place("cell");
  signal.addEventListener("abort", () => {
    panel?.release(cell);
    unmount?.();
  });
}
