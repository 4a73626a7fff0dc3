// The browser's half of answers.py. Each view has a `value`, which is the text that stands in the cell.

const INDENT_PIXELS = 36;
const DEEPEST_INDENT = 6;

function predictionView(model, el, write) {
  const field = make("textarea", "", { rows: 2, spellcheck: false, autocapitalize: "off" });
  const label = make("label", "", { textContent: model.get("texts").label });
  label.append(field);
  el.append(make("pre", "", { textContent: model.get("code") }), label);
  const fit = () => (field.rows = Math.max(2, field.value.split("\n").length));
  field.setAttribute("autocorrect", "off");
  field.oninput = fit;
  field.onchange = () => write(field.value);
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    write(field.value, true);
  };
  return {
    value: () => field.value,
    show(text) {
      field.value = text;
      fit();
    },
  };
}

function orderingView(model, el, write) {
  const { label, place } = model.get("texts");
  const list = make("div", "gamekit-lines", { role: "list" });
  const status = make("div", "gamekit-unseen", { role: "status" });
  el.append(make("div", "", { textContent: label }), list, status);
  const rows = () => [...list.children];
  const value = () => rows().map((row) => "    ".repeat(row.indent) + row.textContent).join("\n");

  // The others move round it, since a row that is taken off the page loses its focus and its pointer.
  const put = (row, index, indent) => {
    const others = rows().filter((other) => other !== row);
    const at = Math.max(0, index);
    row.before(...others.slice(0, at));
    row.after(...others.slice(at));
    row.indent = Math.min(DEEPEST_INDENT, Math.max(0, indent));
    row.style.marginLeft = `${row.indent * INDENT_PIXELS}px`;
  };
  const finish = (row) => {
    status.textContent = place.replace("{line}", rows().indexOf(row) + 1).replace("{indent}", row.indent);
    write(value());
  };
  const drag = (row, down) => {
    if (down.button) return;
    const [indent, before] = [row.indent, value()];
    row.setPointerCapture(down.pointerId);
    row.focus({ preventScroll: true });
    row.classList.add("gamekit-dragged");
    row.onpointermove = ({ clientX, clientY }) => {
      const { top, height } = list.getBoundingClientRect();
      const index = Math.floor(((clientY - top) / height) * rows().length);
      put(row, index, indent + Math.round((clientX - down.clientX) / INDENT_PIXELS));
    };
    row.onlostpointercapture = () => {
      row.onpointermove = null;
      row.classList.remove("gamekit-dragged");
      if (value() !== before) finish(row);
    };
  };
  const press = (row, event) => {
    const [down, right] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
    if (event.key === "Enter") write(value(), true);
    else if (down === undefined) return;
    else if (down && !event.shiftKey) rows()[rows().indexOf(row) + down]?.focus();
    else {
      put(row, rows().indexOf(row) + down, row.indent + right);
      finish(row);
    }
    event.preventDefault();
    event.stopPropagation();
  };
  return {
    value,
    show(text) {
      const focused = rows().indexOf(document.activeElement);
      list.replaceChildren();
      text.split("\n").forEach((line, index) => {
        const row = list.appendChild(make("div", "", { role: "listitem", tabIndex: 0, textContent: line.trim() }));
        row.onpointerdown = (event) => drag(row, event);
        row.onkeydown = (event) => press(row, event);
        put(row, index, Math.ceil(line.search(/\S/) / 4));
      });
      rows()[focused]?.focus({ preventScroll: true });
    },
  };
}

function renderAnswerEditor(model, el, notebook, signal) {
  el.classList.add("gamekit-answer", "tex2jax_ignore", "mathjax_ignore");
  let write = () => {};
  const view = (model.get("code") ? predictionView : orderingView)(model, el, (...given) => write(...given));
  view.show(model.get("first_value"));
  if (!notebook) return;
  el.append(button(model.get("texts").run, () => write(view.value(), true)));
  write = editCells(model, el, notebook, signal, view.show);
}
