// Paints a frame's shapes on a 2D context, whose bitmap it keeps as fine as the screen.

const LARGEST_BITMAP_SIDE = 4096;
// A bitmap this small is pixel art. Enlarged to twice its size or more, it keeps its square pixels.
const LARGEST_SPRITE_SIDE = 128;
const MOST_SQUEEZE = 1.15;
const SPARKS = 8;
const BACKDROP = "#fff8ec";
const FONTS = '"Trebuchet MS", ui-rounded, "Segoe UI", system-ui, sans-serif';
// Linux's usual font has some emoji as plain outlines. The colour font has digits, so it is not for all text.
const fontsFor = (text) => (/^\p{Emoji_Presentation}+$/u.test(text) ? `"Noto Color Emoji", ${FONTS}` : FONTS);

class Painter {
  #context;
  #resize;
  #size;
  #complain;
  #images = new Map();
  #scale = 1;

  constructor(context, size, resize, complain) {
    this.#context = context;
    this.#resize = resize;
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
      const isSprite = type !== "image/svg+xml" && Math.max(source.width, source.height) <= LARGEST_SPRITE_SIDE;
      this.#images.set(key, { source, isSprite, bitmap: null });
    } catch {
      this.#complain(path);
    }
    URL.revokeObjectURL(source.src);
  }

  paint(shapes, shownWidth) {
    this.#fit(shownWidth);
    const context = this.#context;
    context.save();
    this.drawCamera(null, 0, 0);
    Object.assign(context, { fillStyle: BACKDROP, textBaseline: "middle", lineCap: "round", lineJoin: "round" });
    context.fillRect(0, 0, ...this.#size);
    let last = null;
    for (const shape of shapes) {
      const [style, ...place] = shape;
      try {
        if (style !== last) this.#use((last = style));
        if (style.kind === "Polygon") this.drawPolygon(style, shape.more);
        else if (shape.more) this.#drawCopies(style, place, shape.more);
        else this[`draw${style.kind}`](style, ...place);
      } catch (error) {
        this.#complain(`${style.kind.toLowerCase()} (${error.message})`);
      }
    }
    context.restore();
  }

  // It scrolls by whole pixels of the bitmap, or else scenery would shimmer.
  drawCamera(style, left, top) {
    const [across, down] = this.#pixelsPerUnit;
    this.#context.setTransform(across, 0, 0, down, -Math.round(left * across), -Math.round(top * down));
  }

  drawEllipse({ outline }, x, y, width, height) {
    this.#context.beginPath();
    this.#context.ellipse(x, y, width / 2, height / 2, 0, 0, 2 * Math.PI);
    this.#fill(outline);
  }

  drawPolygon({ outline }, corners) {
    this.#context.beginPath();
    for (let index = 0; index < corners.length; index += 2) this.#context.lineTo(corners[index], corners[index + 1]);
    this.#context.closePath();
    this.#fill(outline);
  }

  drawCircle({ outline }, x, y, radius) {
    this.#context.beginPath();
    this.#context.arc(x, y, radius, 0, 2 * Math.PI);
    this.#fill(outline);
  }

  drawSparks(style, x, y, radius, spread) {
    for (let spark = 0; spark < SPARKS; spark++) {
      const angle = (2 * Math.PI * (spark + 0.3)) / SPARKS;
      const reach = 14 + (spark % 2 ? 58 : 42) * spread;
      this.drawCircle(style, x + reach * Math.cos(angle), y + reach * Math.sin(angle), radius);
    }
  }

  drawRect({ outline, corner }, ...box) {
    if (!corner && !outline) return this.#context.fillRect(...box);
    this.#context.beginPath();
    this.#context.roundRect(...box, corner);
    this.#fill(outline);
  }

  drawLine(style, x1, y1, x2, y2) {
    this.#context.beginPath();
    this.#context.moveTo(x1, y1);
    // Browsers disagree on whether a line of no length is a dot or nothing.
    this.#context.lineTo(x2 + 0.001, y2);
    this.#context.stroke();
  }

  drawText(style, x, y) {
    // The browser centres the em box, which leaves capitals looking too high.
    const place = [style.text, x, y + style.fitted * 0.06, style.width ?? undefined];
    if (style.outline) this.#context.strokeText(...place);
    this.#context.fillText(...place);
  }

  drawImage({ file, angle, flip, crop }, x, y, width, height) {
    const box = [Math.abs(width), Math.abs(height)];
    const [across, down] = crop ? this.#covering(file, ...box) : box;
    const bitmap = this.#bitmap(file, across, down);
    if (!bitmap) return;
    const isCut = across - box[0] + (down - box[1]) > 0.01;
    if (!angle && !flip && !isCut && width > 0 && height > 0) return this.#context.drawImage(bitmap, x, y, width, height);
    this.#context.save();
    this.#context.translate(x + width / 2, y + height / 2);
    this.#context.rotate((angle * Math.PI) / 180);
    this.#context.scale(Math.sign(flip ? -width : width), Math.sign(height));
    if (isCut) {
      this.#context.beginPath();
      this.#context.rect(-box[0] / 2, -box[1] / 2, ...box);
      this.#context.clip();
    }
    this.#context.drawImage(bitmap, -across / 2, -down / 2, across, down);
    this.#context.restore();
  }

  // The smallest size, in the image's own proportions, that covers a box. An SVG may have none.
  #covering(key, width, height) {
    const { naturalWidth, naturalHeight } = this.#images.get(key)?.source ?? {};
    if (!naturalWidth || !naturalHeight || !width || !height) return [width, height];
    const scale = Math.max(width / naturalWidth, height / naturalHeight);
    return [naturalWidth * scale, naturalHeight * scale];
  }

  #drawCopies(style, [x, y, ...size], places) {
    const context = this.#context;
    const draw = this[`draw${style.kind}`];
    const turns = style.kind !== "Image" && (style.angle || style.flip);
    // Tiles go on whole pixels of the bitmap. Between pixels they paint slowly, and show their seams.
    const areTiles = places.length > 2 && size.length === 2 && !style.angle && !style.outline;
    const [across, down] = this.#pixelsPerUnit;
    if (areTiles) size = [Math.ceil(size[0] * across - 0.01) / across, Math.ceil(size[1] * down - 0.01) / down];
    for (let index = 0; index < places.length; index += 2) {
      const [left, top] = [x + places[index], y + places[index + 1]];
      if (turns) {
        context.save();
        context.translate(places[index], places[index + 1]);
        context.rotate((style.angle * Math.PI) / 180);
        if (style.flip) context.scale(-1, 1);
        draw.call(this, style, x, y, ...size);
        context.restore();
      } else if (areTiles) draw.call(this, style, Math.round(left * across) / across, Math.round(top * down) / down, ...size);
      else draw.call(this, style, left, top, ...size);
    }
  }

  get #pixelsPerUnit() {
    const { width, height } = this.#context.canvas;
    return [width / this.#size[0], height / this.#size[1]];
  }

  #fill(outline) {
    this.#context.fill();
    if (outline) this.#context.stroke();
  }

  #use(style) {
    const context = this.#context;
    if (style.kind === "Camera") return;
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
    const context = this.#context;
    if (!style.fitted) {
      context.font = `bold ${style.size}px ${fontsFor(style.text)}`;
      const room = style.width ? (style.width * MOST_SQUEEZE) / context.measureText(style.text).width : 1;
      style.fitted = style.size * Math.min(1, room);
    }
    context.font = `bold ${style.fitted}px ${fontsFor(style.text)}`;
    context.textAlign = style.align;
  }

  #fit(shownWidth) {
    const [width, height] = this.#size;
    const wanted = ((shownWidth || width) * devicePixelRatio) / width;
    this.#scale = Math.min(wanted, LARGEST_BITMAP_SIDE / Math.max(width, height));
    const bitmap = { width: Math.ceil(width * this.#scale - 0.01), height: Math.ceil(height * this.#scale - 0.01) };
    const { canvas } = this.#context;
    if (bitmap.width !== canvas.width || bitmap.height !== canvas.height) this.#resize(bitmap);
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
      context.imageSmoothingEnabled = !(image.isSprite && across >= 2 * image.source.width && down >= 2 * image.source.height);
      context.drawImage(image.source, 0, 0, across, down);
    }
    return image.bitmap;
  }
}
