// The browser's half of paint.py. Every stroke is written into the cell, and the cell is run.

const BLANK_SIDE = 8;
const LARGEST_SQUARE = 40;
// On the canvas a finger paints. In the margin round it, it scrolls.
const [SMALLEST_SQUARE, GRID_MARGIN] = matchMedia("(pointer: coarse)").matches ? [24, 30] : [16, 2];
const LARGEST_CANVAS = 4096;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function filledIn(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

// A brush with no look, or whose image has not come yet, shows its letter.
function paintSquare(context, letter, brush, x, y, size) {
  if (brush?.color) {
    context.fillStyle = brush.color;
    context.fillRect(x, y, size, size);
  } else if (brush?.loaded) {
    context.imageSmoothingEnabled = brush.loaded.width > size;
    context.drawImage(brush.loaded, x, y, size, size);
  } else if (brush) {
    Object.assign(context, { fillStyle: "#1b1f3b", font: `bold ${size * 0.75}px monospace`, textAlign: "center", textBaseline: "middle" });
    context.fillText(brush.text ?? letter, x + size / 2, y + size * 0.55);
  }
}

// The letters of one drawing, on a canvas. It calls `changed` at the end of each stroke.
class PaintGrid {
  element = make("div", "gamekit-paint-grid");
  canvas = make("canvas", "", { tabIndex: 0, role: "application" });
  letter = null;
  #rows = [];
  #drawing;
  #cursor = [0, 0];
  #size = 0;
  #isChanged = false;
  #tell;

  // `tell` has `changed(rows)`, `moved(column, row, letter)` and `picked()`.
  constructor(tell) {
    this.#tell = tell;
    const margin = this.element.appendChild(make("div", ""));
    margin.style.padding = `${GRID_MARGIN}px`;
    margin.append(this.canvas);
    this.canvas.onpointerdown = (event) => this.#stroke(event);
    this.canvas.onkeydown = (event) => this.#press(event);
    this.canvas.oncontextmenu = (event) => event.preventDefault();
    this.canvas.onfocus = this.canvas.onblur = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  get shape() {
    return [this.#rows[0].length, this.#rows.length];
  }

  show(drawing) {
    this.#drawing = drawing;
    this.#rows = drawing.rows.map((row) => [...row]);
    const width = Math.max(...this.#rows.map((row) => row.length));
    this.#reshape(width || BLANK_SIDE, width ? this.#rows.length : BLANK_SIDE);
  }

  resize(columns, rows) {
    const allowed = (side) => Math.max(1, Math.min(this.#drawing.most, side));
    this.#reshape(allowed(columns), allowed(rows));
    this.#isChanged = true;
    this.#finish();
  }

  draw() {
    if (!this.#drawing) return;
    const [columns, rows] = this.shape;
    const room = this.element.getBoundingClientRect();
    const fitting = Math.min((room.width - 2 * GRID_MARGIN) / columns, (room.height - 2 * GRID_MARGIN) / rows);
    const size = (this.#size = Math.floor(Math.max(SMALLEST_SQUARE, Math.min(LARGEST_SQUARE, fitting))));
    const fine = Math.max(1, Math.floor(Math.min(size * devicePixelRatio, LARGEST_CANVAS / Math.max(columns, rows))));
    Object.assign(this.canvas, { width: columns * fine, height: rows * fine });
    Object.assign(this.canvas.style, { width: `${columns * size}px`, height: `${rows * size}px` });
    const context = this.canvas.getContext("2d");
    this.#rows.forEach((row, y) =>
      row.forEach((letter, x) => {
        context.fillStyle = (x + y) % 2 ? "#cfd4e0" : "#e4e7ef";
        context.fillRect(x * fine, y * fine, fine, fine);
        paintSquare(context, letter, this.#drawing.brushes.get(letter), x * fine, y * fine, fine);
      }),
    );
    if (document.activeElement !== this.canvas) return;
    for (const [strokeStyle, lineWidth] of [["#1b1f3b", fine / 6], ["#fff", fine / 16]]) {
      Object.assign(context, { strokeStyle, lineWidth });
      context.strokeRect(this.#cursor[0] * fine, this.#cursor[1] * fine, fine, fine);
    }
  }

  #reshape(columns, rows) {
    const at = (x, y) => this.#rows[y]?.[x] ?? this.#drawing.blank;
    this.#rows = Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => at(x, y)));
    this.#moveTo(...this.#cursor);
    this.draw();
  }

  #moveTo(...place) {
    this.#cursor = place.map((each, axis) => Math.max(0, Math.min(this.shape[axis] - 1, each)));
  }

  #put(letter, [x, y] = this.#cursor) {
    if (this.#rows[y]?.[x] === undefined || this.#rows[y][x] === letter) return;
    this.#rows[y][x] = letter;
    this.#isChanged = true;
  }

  #finish() {
    if (this.#isChanged) this.#tell.changed(this.#rows.map((row) => row.join("")));
    this.#isChanged = false;
  }

  #stroke(down) {
    if (!down.isPrimary || down.button === 1) return;
    const letter = down.button === 2 ? this.#drawing.blank : this.letter;
    const placeOf = ({ clientX, clientY }) => {
      const { left, top } = this.canvas.getBoundingClientRect();
      return [clientX - left, clientY - top].map((each) => Math.floor(each / this.#size));
    };
    let last = placeOf(down);
    // A quick hand passes several squares between two events.
    const paintTo = (event) => {
      if (event.pointerId !== down.pointerId) return;
      const place = placeOf(event);
      const steps = Math.max(1, ...place.map((each, axis) => Math.abs(each - last[axis])));
      for (let step = 1; step <= steps; step++) {
        this.#put(letter, place.map((each, axis) => Math.round(last[axis] + ((each - last[axis]) * step) / steps)));
      }
      this.#moveTo(...(last = place));
      this.draw();
    };
    this.canvas.setPointerCapture(down.pointerId);
    this.canvas.onpointermove = paintTo;
    this.canvas.onlostpointercapture = (event) => {
      if (event.pointerId !== down.pointerId) return;
      this.canvas.onpointermove = null;
      this.#finish();
    };
    paintTo(down);
  }

  #press(event) {
    const { key } = event;
    if (event.metaKey || (event.ctrlKey && !event.altKey)) return;
    if (key in ARROWS) {
      this.#moveTo(...this.#cursor.map((each, axis) => each + ARROWS[key][axis]));
      if (event.shiftKey) this.#put(this.letter);
    } else if (key === " " || key === "Enter") {
      this.#put(this.letter);
    } else if (["Delete", "Backspace", this.#drawing.blank].includes(key)) {
      this.#put(this.#drawing.blank);
    } else if (this.#drawing.brushes.has(key) || (this.#drawing.isMap && [...key].length === 1)) {
      this.#put((this.letter = key));
      this.#tell.picked();
    } else return;
    event.preventDefault();
    const [x, y] = this.#cursor;
    this.element.scrollTo((x + 0.5) * this.#size - this.element.clientWidth / 2, (y + 0.5) * this.#size - this.element.clientHeight / 2);
    this.#tell.moved(x + 1, y + 1, this.#rows[y][x]);
    this.draw();
    this.#finish();
  }
}

// It lies over the notebook, beside the game. In the cell's output it would be cleared by every stroke.
class PaintSheet {
  #element = make("div", "gamekit-paint", { role: "dialog" });
  #title = make("b", "");
  #brushes = make("div", "gamekit-brushes");
  #sizes = [make("span", ""), make("span", "")];
  #grid;
  #notebook;
  #texts;
  #write;
  #label = null;
  #drawings = {};
  // The rows that were painted and are not yet in the cell.
  #unwritten = {};

  constructor(model, notebook) {
    const [texts, stop] = [(this.#texts = model.get("texts")), new AbortController()];
    const cell = codeCells((this.#notebook = notebook)).find((each) => each.model.id === model.get("cell"));
    const status = make("div", "gamekit-unseen", { role: "status" });
    const shared = cell.model.sharedModel;
    this.#grid = new PaintGrid({
      changed: (rows) => {
        this.#drawings[this.#label].rows = this.#unwritten[this.#label] = rows;
        this.#showTools();
        this.#write({ ...this.#unwritten }, true);
      },
      moved: (column, row, letter) => (status.textContent = filledIn(texts.place, { column, row, letter })),
      picked: () => this.#showTools(),
    });
    this.#grid.canvas.setAttribute("aria-label", texts.keys);
    const undo = button(texts.undo, () => {
      shared.undo();
      runCell(notebook, cell);
    });
    const top = make("div", "gamekit-paint-top");
    top.append(this.#title, this.#stepper(0, texts.columns), this.#stepper(1, texts.rows), undo);
    const close = closeButton(texts.close, () => this.#close(cell));
    this.#element.append(top, this.#brushes, this.#grid.element, make("small", "", { textContent: texts.keys }), status, close);
    this.#write = editCells(model, this.#element, notebook, stop.signal, (drawings) => this.#take(drawings));
    this.#element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#close(cell);
      else if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") runCell(notebook, cell);
    });
    const written = (_, { sourceChange }) => sourceChange && (this.#unwritten = {});
    shared.changed.connect(written);
    // With its kernel or its cell gone, a stroke would be written nowhere.
    const end = () => {
      stop.abort();
      this.#element.remove();
      model.gamekitSheet = null;
    };
    stop.signal.addEventListener("abort", () => shared.changed.disconnect(written));
    model.once("destroy comm:close comm_live_update", end);
    cell.disposed.connect(end);
  }

  open(label) {
    this.#notebook.node.querySelector(".gamekit-paint")?.remove();
    this.#notebook.node.append(this.#element);
    this.#label = label;
    this.#title.textContent = label;
    this.#element.setAttribute("aria-label", filledIn(this.#texts.paint, { name: label }));
    this.#grid.letter = null;
    this.#show();
    // With no value, it only reads. Other cells may have changed what the letters look like.
    if (!Object.keys(this.#unwritten).length) this.#write(undefined);
  }

  #close(cell) {
    this.#element.remove();
    [...cell.node.querySelectorAll(".gamekit-paint-buttons button")].find((each) => each.value === this.#label)?.focus();
  }

  #take(drawings) {
    for (const drawing of Object.values((this.#drawings = drawings))) {
      drawing.brushes = new Map(drawing.brushes);
      for (const brush of drawing.brushes.values()) {
        if (!brush.image) continue;
        const image = Object.assign(new Image(), { src: brush.image });
        image.onload = () => {
          brush.loaded = image;
          this.#showTools();
          this.#grid.draw();
        };
      }
    }
    this.#show();
  }

  // While the cell is being typed in, the drawing may be missing for a moment.
  #show() {
    const drawing = this.#drawings[this.#label];
    this.#element.classList.toggle("gamekit-empty", !drawing);
    if (!drawing) return;
    this.#grid.show(drawing);
    if (this.#grid.letter === null) {
      this.#grid.letter = drawing.brushes.keys().next().value ?? "#";
      this.#grid.canvas.focus({ preventScroll: true });
    }
    this.#showTools();
  }

  #showTools() {
    const { brushes, blank } = this.#drawings[this.#label] ?? {};
    if (!brushes) return;
    if (this.#grid.letter !== blank && !brushes.has(this.#grid.letter)) brushes.set(this.#grid.letter, {});
    this.#sizes.forEach((each, axis) => (each.textContent = this.#grid.shape[axis]));
    const focused = [...this.#brushes.children].indexOf(document.activeElement);
    this.#brushes.replaceChildren(...[...brushes, [blank, null]].map((each) => this.#brushButton(...each)));
    this.#brushes.children[focused]?.focus();
  }

  #brushButton(letter, brush) {
    const made = make("button", "", { type: "button", textContent: brush ? letter : this.#texts.erase });
    made.setAttribute("aria-pressed", letter === this.#grid.letter);
    made.onclick = () => {
      this.#grid.letter = letter;
      this.#showTools();
    };
    if (brush?.color || brush?.loaded || brush?.text) {
      const sample = make("canvas", "", { width: 44, height: 44 });
      paintSquare(sample.getContext("2d"), letter, brush, 0, 0, 44);
      made.prepend(sample);
    }
    return made;
  }

  #stepper(axis, name) {
    const [less, more] = [-1, 1].map((step) => {
      const sign = step < 0 ? "−" : "+";
      const resize = () => this.#grid.resize(...this.#grid.shape.map((side, each) => side + (each === axis ? step : 0)));
      return Object.assign(button(sign, resize), { ariaLabel: `${name} ${sign}` });
    });
    const made = make("span", "gamekit-stepper");
    made.append(name, less, this.#sizes[axis], more);
    return made;
  }
}

// The sheet talks to the widget's own model, since what a view is given goes deaf when the view is cleared.
async function renderPainter(model, el, notebook) {
  if (!notebook) return;
  const own = await model.widget_manager.get_model(model.get("own_id"));
  const show = () => {
    const buttons = model.get("labels").map((name) => {
      const open = () => (own.gamekitSheet ??= new PaintSheet(own, notebook)).open(name);
      return Object.assign(button(filledIn(model.get("texts").paint, { name }), open), { value: name });
    });
    el.replaceChildren(...buttons);
  };
  el.classList.add("gamekit-paint-buttons");
  model.on("change:labels", show);
  show();
}
