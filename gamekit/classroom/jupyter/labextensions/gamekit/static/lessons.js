// Makes a lesson usable with a finger and on a small screen, before any cell has run.

import { addStyle, button } from "./elements.js";

const LEAST_WIDTH_FOR_A_FILE_LIST = 1000;
const RUN_ALL = "notebook:run-all-cells";
// JupyterLab shows its file list for these, even when it is the address that asked for a file.
const REVEALING = ["filebrowser:open-path", "filebrowser:go-to-path"];
const ANYWIDGETS_MS_TO_LOAD = 2000;
const MS_TO_LOAD_A_WIDGET = 30_000;

// Before any plugin starts, since the site asks who is working first.
addStyle("style.css");

export function lessonsPlugin(shared) {
  const activate = async (app) => {
    const { Widget } = await shared("@lumino/widgets");
    letMenusTakeTaps();
    letWidgetsLoadSlowly();
    // Notebook 7 and Voilà have no file list.
    if (app.shell.hasClass?.("jp-LabShell")) makeRoomForDocuments(app);
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void addStartButton(app, panel, Widget) });
  };
  return { id: "gamekit:lessons", autoStart: true, activate };
}

// A menu chooses the item that the pointer last moved over, and a finger does not move.
// See https://github.com/jupyterlab/jupyterlab/issues/19124.
function letMenusTakeTaps() {
  const moveThere = ({ target, pointerType, clientX, clientY }) => {
    if (pointerType === "mouse") return;
    target.closest?.(".lm-Menu")?.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
  };
  addEventListener("pointerdown", moveThere, true);
}

// A widget whose script misses anywidget's limit is drawn, but never hears its kernel. The limit has no setting.
function letWidgetsLoadSlowly() {
  const timeout = AbortSignal.timeout?.bind(AbortSignal);
  if (timeout) AbortSignal.timeout = (ms) => timeout(ms === ANYWIDGETS_MS_TO_LOAD ? MS_TO_LOAD_A_WIDGET : ms);
}

function makeRoomForDocuments({ shell, commands, restored }) {
  const makeRoom = () => innerWidth < LEAST_WIDTH_FOR_A_FILE_LIST && shell.currentWidget?.context && shell.collapseLeft();
  shell.currentChanged.connect(makeRoom);
  commands.commandExecuted.connect((_, { id, result }) => REVEALING.includes(id) && result.then(makeRoom, makeRoom));
  restored.then(makeRoom);
}

async function addStartButton({ commands, shell }, panel, Widget) {
  const { context, sessionContext } = panel;
  const start = async () => {
    node.disabled = true;
    try {
      await sessionContext.ready;
      if (shell.currentWidget !== panel) shell.activateById(panel.id);
      panel.content.node.focus({ preventScroll: true });
      await commands.execute(RUN_ALL, { toolbar: true });
    } finally {
      node.disabled = false;
    }
  };
  // The word is the same in Polish, and JupyterLab translates the rest.
  const node = button("Start", start, "gamekit-start");
  const addIfWanted = () => {
    // Lessons of the first edition, and a pupil's own games, have no stamp.
    const usesTheKit = (cell) => /^(from|import) gamekit/m.test(cell.sharedModel.getSource());
    if (panel.isDisposed || node.parentNode || !(context.model.getMetadata("gamekit") || [...context.model.cells].some(usesTheKit))) return;
    node.title = commands.label(RUN_ALL);
    const item = new Widget();
    item.node.append(node);
    panel.toolbar.insertItem(0, "gamekit-start", item);
    // On a slow computer JupyterLab's own buttons come later, and would push this one off a narrow screen.
    const { layout, node: bar } = panel.toolbar;
    const keepFirst = () => item.parent === panel.toolbar && layout.widgets[0] !== item && layout.insertWidget(0, item);
    new MutationObserver(keepFirst).observe(bar, { childList: true });
  };
  await context.ready;
  addIfWanted();
  context.fileChanged.connect(addIfWanted);
}
