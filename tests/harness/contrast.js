// Has a game paint itself again, and returns each text's colour with the colours that lie under it.
async () => {
  const context = CanvasRenderingContext2D.prototype;
  const { fillText, strokeText } = context;
  const found = [];
  let outline = null;
  context.strokeText = function (...values) {
    outline = this.strokeStyle;
    strokeText.apply(this, values);
  };
  context.fillText = function (text, x, y, widest = Infinity) {
    const box = this.measureText(text);
    const { a: scale } = this.getTransform();
    const fit = Math.min(1, widest / box.width);
    const left = x - box.actualBoundingBoxLeft * fit;
    const height = box.actualBoundingBoxAscent + box.actualBoundingBoxDescent;
    const under = [];
    for (let step = 0; step < 24 && !outline; step++) {
      const across = left + (box.width * fit * ((step % 8) + 0.5)) / 8;
      const down = y - box.actualBoundingBoxAscent + (height * ((step >> 3) + 0.5)) / 3;
      under.push([...this.getImageData(across * scale, down * scale, 1, 1).data]);
    }
    // Text that is fading in or out is on its way to being read, or has been.
    if (this.globalAlpha === 1) found.push({ text, color: this.fillStyle, under: outline ? [outline] : under });
    outline = null;
    fillText.apply(this, arguments);
  };
  dispatchEvent(new Event("resize"));
  while (!found.length) await new Promise(requestAnimationFrame);
  Object.assign(context, { fillText, strokeText });
  return found;
}
