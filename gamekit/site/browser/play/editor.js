// A link's cells and modules, as text to change. The result is only ever run in the sandbox.

const INDENT = "    ";

// Gives a function that tells what the game is now.
function showEditor(game, parent, { label, onRun }) {
  const box = (text, name) => {
    const area = Object.assign(document.createElement("textarea"), { value: text, spellcheck: false, wrap: "off" });
    for (const attribute of ["autocapitalize", "autocorrect", "autocomplete"]) area.setAttribute(attribute, "off");
    area.setAttribute("aria-label", name);
    (area.oninput = () => (area.rows = area.value.split("\n").length))();
    area.onkeydown = (event) => typeAsPython(event, area, onRun);
    parent.append(area);
    return area;
  };
  const cells = game.cells.map((text, index) => box(text, label.replace("{n}", index + 1)));
  const modules = Object.entries(game.modules).map(([path, text]) => {
    parent.append(Object.assign(document.createElement("h3"), { textContent: path }));
    return [path, box(text, path)];
  });
  return () => ({
    ...game,
    cells: cells.map(({ value }) => value),
    modules: Object.fromEntries(modules.map(([path, { value }]) => [path, value])),
  });
}

// Tab still leaves the box, so that a keyboard is never trapped in it.
function typeAsPython(event, area, onRun) {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  if (event.shiftKey || event.ctrlKey || event.metaKey) return onRun();
  const line = area.value.slice(0, area.selectionStart).split("\n").at(-1);
  // Unlike setting the value, this can be undone.
  document.execCommand("insertText", false, `\n${/^ */.exec(line)[0]}${/:\s*$/.test(line) ? INDENT : ""}`);
}
