// Notes what reaches each canvas, at the level of the browser's own drawing calls. It knows nothing
// of gamekit, so it tells what a player sees, and works on a plain ipycanvas loop too.

(() => {
  const context = CanvasRenderingContext2D.prototype;
  const blank = () => ({ circles: [], texts: [], images: [], rects: [] });
  const before = (name, note) => {
    const original = context[name];
    context[name] = function (...values) {
      note.call(this, (this.canvas.drawn ??= blank()), ...values);
      return original.apply(this, values);
    };
  };
  before("fillRect", function (drawn, x, y, width, height) {
    const { a, d } = this.getTransform();
    const covers = !x && !y && width * a >= this.canvas.width - 1 && height * d >= this.canvas.height - 1;
    if (covers && this.globalAlpha === 1) this.canvas.drawn = { ...blank(), size: [width, height] };
    else drawn.rects.push({ x, y, width, height, color: this.fillStyle });
  });
  before("roundRect", function (drawn, x, y, width, height) {
    drawn.rects.push({ x, y, width, height, color: this.fillStyle });
  });
  before("arc", function (drawn, x, y, radius) {
    const last = drawn.circles.at(-1);
    const isOutline = last?.x === x && last.y === y && last.radius === radius;
    if (!isOutline) drawn.circles.push({ x, y, radius, color: this.fillStyle });
  });
  before("fillText", function (drawn, text, x, y) {
    drawn.texts.push({ text, x, y, color: this.fillStyle });
  });
  before("drawImage", function (drawn, source, x, y, width, height) {
    if (width === undefined && source.drawn?.size) this.canvas.drawn = source.drawn;
    else drawn.images.push({ x, y, width, height });
  });

  // Messages between the page and any kernel, in both directions.
  window.kernelMessages = 0;
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    if (this.url.includes("/channels")) {
      window.kernelMessages++;
      if (!this.counted) this.addEventListener("message", () => window.kernelMessages++);
      this.counted = true;
    }
    return send.call(this, data);
  };
})();
