// Hands a frame's commands to ipycanvas when the frame is due, on a bitmap as fine as the screen.

const LARGEST_BITMAP_SIDE = 4096;
const BACKDROP = "#fff8ec";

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
    for (const shape of shapes) {
      try {
        for (const [name, ...values] of shape) this.#carryOut(name, values);
      } catch (error) {
        this.#complain(`${shape.at(-1)[0]} (${error.message})`);
      }
    }
    context.restore();
    canvas.syncViews();
  }

  #carryOut(name, values) {
    const canvas = this.#canvas;
    if (name === "set") canvas.setAttr(...values);
    else if (name === "drawImage") this.#drawImage(...values);
    else if (name.endsWith("Circle")) canvas[name](...values);
    else canvas.executeCommand(name, values);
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
  #drawImage(key, x, y, width, height) {
    const image = this.#images.get(key);
    if (!image || !width || !height) return;
    const pixels = (length) => Math.min(LARGEST_BITMAP_SIDE, Math.ceil(length * this.#scale));
    const across = Math.max(pixels(width), image.bitmap?.width ?? 0);
    const down = Math.max(pixels(height), image.bitmap?.height ?? 0);
    if (across !== image.bitmap?.width || down !== image.bitmap?.height) {
      image.bitmap = Object.assign(document.createElement("canvas"), { width: across, height: down });
      const context = image.bitmap.getContext("2d");
      context.imageSmoothingQuality = "high";
      context.drawImage(image.source, 0, 0, across, down);
    }
    this.#canvas.executeCommand("drawImage", [image.bitmap, x, y, width, height]);
  }
}
