// Hands a frame's shapes to ipycanvas when the frame is due, on a bitmap as fine as the screen.

const LARGEST_BITMAP_SIDE = 4096;
const MOST_SQUEEZE = 1.15;
const SPARKS = 8;
const BACKDROP = "#fff8ec";
const FONTS = '"Trebuchet MS", ui-rounded, "Segoe UI", system-ui, sans-serif';

class Painter {
  #canvas;
  #size;
  #complain;
  #images = new Map();
  #scale = 1;

  // `canvas` is ipycanvas's model.
  constructor(canvas, size, complain) {
    this.#canvas = canvas;
    this.#size = size;
    this.#complain = complain;
  }

  get imageKeys() {
    return [...this.#images.keys()];
  }

  async addImage({ key, type, path }, data) {
    const source = new Image();
    source.src = URL.createObjectURL(new Blob([data], { type }));
    try {
      await source.decode();
      this.#images.set(key, { source, bitmap: null });
    } catch {
      this.#complain(path);
    }
    URL.revokeObjectURL(source.src);
  }

  paint(shapes, shownWidth) {
    const canvas = this.#canvas;
    this.#fit(shownWidth);
    const context = canvas.ctx;
    context.save();
    context.scale(canvas.get("width") / this.#size[0], canvas.get("height") / this.#size[1]);
    Object.assign(context, { fillStyle: BACKDROP, textBaseline: "middle", lineCap: "round", lineJoin: "round" });
    canvas.fillRect(0, 0, ...this.#size);
    let last = null;
    for (const [style, ...place] of shapes) {
      try {
        if (style !== last) this.#use((last = style));
        this[`draw${style.kind}`](style, ...place);
      } catch (error) {
        this.#complain(`${style.kind.toLowerCase()} (${error.message})`);
      }
    }
    context.restore();
    canvas.syncViews();
  }

  drawCircle({ outline }, x, y, radius) {
    this.#canvas.fillCircle(x, y, radius);
    if (outline) this.#canvas.strokeCircle(x, y, radius);
  }

  drawSparks(style, x, y, radius, spread) {
    for (let spark = 0; spark < SPARKS; spark++) {
      const angle = (2 * Math.PI * (spark + 0.3)) / SPARKS;
      const reach = 14 + (spark % 2 ? 58 : 42) * spread;
      this.#canvas.fillCircle(x + reach * Math.cos(angle), y + reach * Math.sin(angle), radius);
    }
  }

  drawRect({ outline, corner }, ...box) {
    if (!corner && !outline) return this.#canvas.fillRect(...box);
    this.#do("beginPath");
    this.#do("roundRect", ...box, corner);
    this.#do("fill");
    if (outline) this.#do("stroke");
  }

  drawLine(style, x1, y1, x2, y2) {
    // Browsers disagree on whether a line of no length is a dot or nothing.
    this.#canvas.strokeLine([x1, y1, x2 + 0.001, y2]);
  }

  drawText(style, x, y) {
    // The browser centres the em box, which leaves capitals looking too high.
    const place = [style.text, x, y + style.fitted * 0.06, style.width ?? undefined];
    if (style.outline) this.#do("strokeText", ...place);
    this.#do("fillText", ...place);
  }

  drawImage({ file, angle }, x, y, width, height) {
    const [across, down] = [Math.abs(width), Math.abs(height)];
    const bitmap = this.#bitmap(file, across, down);
    if (!bitmap) return;
    if (!angle && width > 0 && height > 0) return this.#do("drawImage", bitmap, x, y, width, height);
    this.#do("save");
    this.#do("translate", x + width / 2, y + height / 2);
    this.#do("rotate", (angle * Math.PI) / 180);
    this.#do("scale", Math.sign(width), Math.sign(height));
    this.#do("drawImage", bitmap, -across / 2, -down / 2, across, down);
    this.#do("restore");
  }

  #do(name, ...values) {
    this.#canvas.executeCommand(name, values);
  }

  #use(style) {
    const context = this.#canvas.ctx;
    context.globalAlpha = style.opacity;
    if (style.kind === "Image") return;
    if (style.kind === "Text") this.#useFont(style);
    context.fillStyle = style.color;
    if (!style.outline && style.kind !== "Line") return;
    context.strokeStyle = style.outline ?? style.color;
    context.lineWidth = Math.max(0.01, style.thickness ?? style.fitted / 5);
  }

  // Text that is too wide gets smaller letters. A little squeezing is less harm than that.
  #useFont(style) {
    const context = this.#canvas.ctx;
    if (!style.fitted) {
      context.font = `bold ${style.size}px ${FONTS}`;
      const room = style.width ? (style.width * MOST_SQUEEZE) / context.measureText(style.text).width : 1;
      style.fitted = style.size * Math.min(1, room);
    }
    context.font = `bold ${style.fitted}px ${FONTS}`;
    context.textAlign = style.align;
  }

  // The size is not saved to the kernel: each page that shows the game has its own.
  #fit(shownWidth) {
    const [width, height] = this.#size;
    const wanted = ((shownWidth || width) * devicePixelRatio) / width;
    this.#scale = Math.min(wanted, LARGEST_BITMAP_SIDE / Math.max(width, height));
    const bitmap = { width: Math.ceil(width * this.#scale - 0.01), height: Math.ceil(height * this.#scale - 0.01) };
    if (bitmap.width !== this.#canvas.get("width") || bitmap.height !== this.#canvas.get("height")) {
      this.#canvas.set(bitmap);
    }
  }

  // An SVG drawn afresh in every frame is slow, so each image is kept at the largest size yet needed.
  #bitmap(key, width, height) {
    const image = this.#images.get(key);
    if (!image || !width || !height) return null;
    const pixels = (length) => Math.min(LARGEST_BITMAP_SIDE, Math.ceil(length * this.#scale));
    const across = Math.max(pixels(width), image.bitmap?.width ?? 0);
    const down = Math.max(pixels(height), image.bitmap?.height ?? 0);
    if (across !== image.bitmap?.width || down !== image.bitmap?.height) {
      image.bitmap = Object.assign(document.createElement("canvas"), { width: across, height: down });
      const context = image.bitmap.getContext("2d");
      context.imageSmoothingQuality = "high";
      context.drawImage(image.source, 0, 0, across, down);
    }
    return image.bitmap;
  }
}
