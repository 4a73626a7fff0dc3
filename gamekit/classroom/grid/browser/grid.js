// The browser's half of state.py. Whatever comes from a record is set as text, never as HTML.

const REFRESH_MS = 3000;
// A class of up to this many stands in one block, and a larger one in two, side by side.
const MOST_IN_ONE_BLOCK = 15;
const SIGNS = { solved: "✓", earlier: "(✓)", working: "2", stuck: "6!", left: "3" };

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children.flat());
  return element;
}

function button(className, text, onclick, more = {}) {
  return Object.assign(make("button", className, text), { type: "button", onclick }, more);
}

// Fills `element` afresh, but only if `data` has changed, so that a refresh disturbs no click or selection.
function part(element, build) {
  let last;
  const update = (data) => {
    if (last === (last = JSON.stringify(data))) return;
    const focused = [...element.querySelectorAll("button")].indexOf(document.activeElement);
    element.replaceChildren(...build(data).flat());
    element.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  };
  return Object.assign(element, { update });
}

function headings({ groups, columns }, texts) {
  const lessons = groups.map(([title, colSpan]) => Object.assign(make("th", "class-group", title), { colSpan, title }));
  const numbers = columns.map(({ text, title, hardest }) =>
    Object.assign(make("th", hardest ? "class-hardest" : "", hardest ? "▼" : "", text), { title, scope: "col" }),
  );
  const rows = [make("tr", "", make("th", "class-name", texts.pupil), numbers)];
  return make("thead", "", groups.length ? make("tr", "", make("td", ""), lessons) : [], rows);
}

function rowView(pupil, columns, choose) {
  return part(make("tr", ""), ({ name, longest, note, trouble, cells, chosen }) => {
    const pick = (column, className, text, title) =>
      button(className, text, () => choose({ pupil, column }), { title, ariaPressed: String(chosen === column) });
    const heading = make("th", "class-name", pick("", longest ? "class-longest" : "", name, name));
    heading.scope = "row";
    const squares = cells.map(([state, sign, words], index) => {
      const { id, text } = columns[index];
      const square = pick(id, "class-square", sign, `${name}, ${text}: ${words}`);
      square.dataset.state = state;
      square.setAttribute("aria-label", square.title);
      return make("td", "", square);
    });
    const remark = make("td", "", pick("", "class-note", trouble ? `⚠ ${note}` : note, note));
    return [heading, note ? Object.assign(remark, { colSpan: columns.length }) : squares];
  });
}

function blocksView(texts, choose) {
  let rows = [];
  const blocks = part(make("div", "class-blocks"), ({ ids, ...heads }) => {
    rows = ids.map((id) => rowView(id, heads.columns, choose));
    const half = ids.length > MOST_IN_ONE_BLOCK && !heads.groups.length ? Math.ceil(ids.length / 2) : ids.length;
    const halves = [rows.slice(0, half), rows.slice(half)].filter((some) => some.length);
    return halves.map((some) => make("table", "", headings(heads, texts), make("tbody", "", some)));
  });
  return Object.assign(blocks, {
    show({ groups, columns, choice, rows: pupils }) {
      const { scrollTop, scrollLeft } = blocks;
      blocks.update({ ids: pupils.map(({ id }) => id), groups, columns });
      pupils.forEach((row, index) => rows[index].update({ ...row, chosen: row.id === choice.pupil && choice.column }));
      Object.assign(blocks, { scrollTop, scrollLeft });
    },
  });
}

function card(className, title, ...children) {
  return make("section", `class-card ${className}`, make("strong", "", title), ...children);
}

function sideView(texts, choose) {
  const line = (text) => make("div", "", text);
  const call = ({ choice, name, text, title }) =>
    button("class-call", [make("b", "", name), make("span", "", text)], () => choose(choice), { title });
  const stuck = part(make("div", ""), (calls) => (calls.length ? calls.map(call) : [texts.nobody]));
  const hardest = part(make("div", ""), (lines) => (lines.length ? lines.map(line) : [texts.none]));
  const detail = part(make("section", "class-card class-detail"), ({ name, task, lines, verdict }) =>
    name === undefined
      ? [texts.click]
      : [
          make("strong", "", name),
          task ? make("b", "", task) : [],
          line(lines.join(" ")),
          verdict.map(([heading, text]) => make("div", "class-verdict", make("small", "", heading), text)),
        ],
  );
  detail.setAttribute("aria-live", "polite");
  const cards = [card("class-stuck", `⚑ ${texts.longest}`, stuck), card("class-hard", `▼ ${texts.hardest}`, hardest)];
  return Object.assign(make("div", "class-side", cards, detail), {
    show(shown) {
      stuck.update(shown.stuck);
      hardest.update(shown.hardest);
      detail.update(shown.detail);
    },
  });
}

function markingView(texts, tell, close) {
  const progress = make("progress", "");
  const count = make("span", "");
  const act = (text, message, className = "") => button(`class-button ${className}`, text, () => tell(message));
  const actions = part(make("div", "class-bar"), ({ running, ready }) => [
    running
      ? [progress, count, act(texts.stop, { do: "stop" })]
      : act(texts.start, { do: "mark" }, ready ? "" : "class-main"),
    ready ? ["marks", "feedback"].map((what) => act(texts[what], { do: "download", what }, "class-main")) : [],
    button("class-button", texts.close, close),
  ]);
  const results = part(make("div", "class-results"), ({ lines, table }) => [
    lines.map((text) => make("div", "", text)),
    make("table", "", table.map((row, index) => make("tr", "", row.map((text) => make(index ? "td" : "th", "", text))))),
  ]);
  return Object.assign(make("div", "class-marking", actions, results), {
    show({ running, ready, done, total, lines = [], table = [] }) {
      if (total) Object.assign(progress, { max: total, value: done });
      else progress.removeAttribute("value");
      count.textContent = total ? `${done} / ${total}` : "";
      actions.update({ running, ready });
      results.update({ lines, table });
    },
  });
}

function legend(texts) {
  const items = Object.entries(SIGNS).map(([state, sign]) => {
    const square = make("span", "class-square", sign);
    square.dataset.state = state;
    return make("span", "", square, texts[state]);
  });
  return make("div", "class-legend", items);
}

async function render({ model, el }) {
  // Only the widget itself, not the proxy that anywidget gives, knows whether its kernel is there.
  const widget = await model.widget_manager.get_model(model.get("own_id"));
  const texts = model.get("texts");
  const tell = (message) => model.send(message);
  const choose = (choice) =>
    tell({ do: "choose", choice: { lesson: model.get("shown").lesson, pupil: "", column: "", ...choice } });
  const showMarking = (isOn) => el.classList.toggle("class-is-marking", isOn);
  const openLesson = (lesson) => (showMarking(false), choose({ lesson }));

  const tabs = part(make("div", "class-tabs"), ({ tabs, lesson }) =>
    tabs.map(({ id, title }) => button("", title, () => openLesson(id), { ariaPressed: String(id === lesson) })),
  );
  const hide = button("class-button", texts.hide, () => tell({ do: "hide", hidden: !model.get("shown").hidden }));
  const mark = button("class-button class-main", texts.mark, () => showMarking(true), { hidden: true });
  const notice = make("p", "class-notice");
  const [blocks, side] = [blocksView(texts, choose), sideView(texts, choose)];
  const marking = markingView(texts, tell, () => showMarking(false));
  const body = make("div", "class-body", make("div", "class-pupils", blocks, legend(texts)), side);
  el.classList.add("gamekit-class", "tex2jax_ignore", "mathjax_ignore");
  el.append(make("p", "class-asleep", texts.asleep), notice, make("div", "class-bar", tabs, hide, mark), body, marking);

  let isCalled = false;
  function show() {
    const shown = model.get("shown");
    if (!shown.rows) return;
    notice.textContent = shown.notice;
    tabs.update({ tabs: shown.tabs, lesson: shown.lesson });
    hide.ariaPressed = String(shown.hidden);
    mark.hidden = !("running" in model.get("marking"));
    body.hidden = !shown.rows.length;
    blocks.show(shown);
    side.show(shown);
    marking.show(model.get("marking"));
  }
  // Run All may end at the foot of the notebook.
  const size = new ResizeObserver(() => {
    if (!isCalled && el.offsetWidth && model.get("shown").rows) el.scrollIntoView({ block: "nearest" });
    isCalled ||= !!(el.offsetWidth && model.get("shown").rows);
  });
  size.observe(el);
  const timer = setInterval(() => {
    el.classList.toggle("class-is-asleep", !widget.comm_live);
    if (widget.comm_live && !document.hidden && el.offsetWidth) tell({ do: "refresh" });
  }, REFRESH_MS);
  model.on("change:shown change:marking", show);
  show();
  return () => {
    clearInterval(timer);
    size.disconnect();
    model.off("change:shown change:marking", show);
  };
}

export default {
  // Once for the page, however many views it has.
  initialize({ model }) {
    const save = ({ name }, buffers) => saveFile(name, buffers);
    model.on("msg:custom", save);
    return () => model.off("msg:custom", save);
  },
  render,
};
