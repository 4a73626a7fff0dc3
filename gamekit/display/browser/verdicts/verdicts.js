// The browser's half of verdicts.py. Cards and marks all show what the one MarksWidget model holds.

const CHEER_MS = 3500;
const CONFETTI = 28;
const COLORS = ["#ff6b5e", "#ffc93c", "#3ddc97", "#4cc3ff", "#9b7bff"];

function make(tag, className, properties = {}) {
  return Object.assign(document.createElement(tag), { className }, properties);
}

function confetti(parent) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (let index = 0; index < CONFETTI; index++) {
    const piece = parent.appendChild(make("i", "gamekit-confetti"));
    piece.style.background = COLORS[index % COLORS.length];
    const [x, y] = [(Math.random() - 0.5) * 420, -40 - Math.random() * 130];
    const steps = [
      { transform: "none", easing: "ease-out" },
      { transform: `translate(${x * 0.7}px, ${y}px) rotate(${x}deg)`, opacity: 1, easing: "ease-in" },
      { transform: `translate(${x}px, 20px) rotate(${x * 3}deg)`, opacity: 0 },
    ];
    piece.animate(steps, 1100 + Math.random() * 600).onfinish = () => piece.remove();
  }
}

async function goTo(el, cellId) {
  const cells = el.closest(".jp-NotebookPanel")?.gamekitNotebook?.content;
  const cell = cells?.widgets.find((each) => each.model.id === cellId);
  if (!cell) return;
  cells.deselectAll();
  cells.activeCellIndex = cells.widgets.indexOf(cell);
  cells.mode = "command";
  // The card goes to the window's foot, so that the cell which it is about is in sight above it.
  await cells.scrollToItem(cells.activeCellIndex, "end").catch(() => {}); // Another scroll may overtake it.
  // Cells change height as they come near the window.
  setTimeout(() => cell.node.scrollIntoView({ block: "end" }), 200);
}

function cardView(marks, el, number) {
  el.classList.add("gamekit-card");
  const card = make("div", "");
  el.append(make("p", "", { textContent: marks.get("texts").asleep }), card);
  let shown = null;
  return {
    show() {
      const { html } = marks.get("standings")[number];
      if (html === shown) return;
      const open = [...card.querySelectorAll("details")].map((hint) => hint.open);
      card.innerHTML = shown = html;
      card.querySelectorAll("details").forEach((hint, index) => (hint.open = !!open[index]));
    },
    cheer({ solved }) {
      if (solved.includes(number)) card.firstChild.classList.add("gamekit-just-solved");
    },
  };
}

function marksView(marks, el) {
  el.classList.add("gamekit-marks");
  el.setAttribute("role", "group");
  const group = el.appendChild(make("span", "gamekit-group"));
  const buttons = {};
  for (const number of Object.keys(marks.get("standings"))) {
    const onclick = () => goTo(el, marks.get("cells")[number]);
    buttons[number] = el.appendChild(make("button", "gamekit-mark", { type: "button", onclick }));
  }
  const count = el.appendChild(make("span", "gamekit-count"));
  return {
    show() {
      for (const [number, { state, headline }] of Object.entries(marks.get("standings"))) {
        const textContent = state === "solved" ? "✓" : number;
        Object.assign(buttons[number], { textContent, title: headline }).dataset.state = state;
        buttons[number].setAttribute("aria-label", headline);
      }
      group.textContent = group.title = marks.get("texts").group;
      count.textContent = marks.get("texts").count;
      el.setAttribute("aria-label", (count.title = marks.get("texts").name));
    },
    cheer({ cheer }) {
      const whole = el.closest(".gamekit");
      whole?.querySelector(".gamekit-cheer")?.remove();
      const banner = make("div", "gamekit-cheer", { textContent: cheer });
      whole?.append(banner);
      confetti(banner);
      setTimeout(() => banner.remove(), CHEER_MS);
    },
  };
}

export default {
  async render({ model, el }) {
    const marks = await model.widget_manager.get_model(model.get("marks_id"));
    const number = model.get("number");
    const view = number ? cardView(marks, el, number) : marksView(marks, el);
    // ipywidgets keeps this class up to date for its own views, but anywidget's stop listening.
    const showLink = () => el.classList.toggle("jupyter-widgets-disconnected", !marks.comm_live);
    const listeners = Object.entries({ change: view.show, comm_live_update: showLink, "msg:custom": view.cheer });
    for (const [event, listener] of listeners) marks.on(event, listener);
    view.show();
    return () => listeners.forEach(([event, listener]) => marks.off(event, listener));
  },
};
