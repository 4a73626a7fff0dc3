// Plays in the page for a while, and notes what is on the canvas at each refresh of the screen.
async (canvas, [seconds, clicksPerSecond]) => {
  const count = () => Number(canvas.drawn.texts.findLast(({ text }) => text.startsWith("#")).text.slice(1));
  const look = ({ circles, rects, images }) => JSON.stringify([circles.slice(0, 12), rects.slice(0, 12), images.slice(-12)]);
  const press = ({ x, y }) => {
    const box = canvas.getBoundingClientRect();
    const scale = box.width / canvas.drawn.size[0];
    const [clientX, clientY] = [box.x + x * scale, box.y + y * scale];
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup"]) {
      const event = new PointerEvent(type, { clientX, clientY, bubbles: true, pointerId: 1 });
      document.elementFromPoint(clientX, clientY).dispatchEvent(event);
    }
  };
  const began = performance.now();
  const [pressedAt, delays, countBefore] = [[], [], count()];
  let [frames, clicks, last] = [0, 0, ""];
  while (performance.now() - began < seconds * 1000) {
    // A timer set from a refresh runs after that refresh has been drawn.
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const [now, picture] = [performance.now(), look(canvas.drawn)];
    frames += picture !== last;
    last = picture;
    while (delays.length < count() - countBefore) delays.push(now - pressedAt[delays.length]);
    if (clicks >= ((now - began) / 1000) * clicksPerSecond) continue;
    // The ball, or each crater in turn with RESPAWN after every five.
    const respawn = canvas.drawn.texts.find(({ text }) => text === "RESPAWN");
    const { x, y } = canvas.drawn.circles[respawn ? clicks % 6 : 0] ?? { x: 320, y: 220 };
    if (respawn && clicks % 6 === 5) press(respawn);
    else pressedAt.push(now), press({ x: Math.min(Math.max(x, 20), 620), y: Math.min(Math.max(y, 20), 370) });
    clicks++;
  }
  return { frames, delays, seconds: (performance.now() - began) / 1000 };
}
