// Unpacks what frames.py packs. A shape is its style, followed by the numbers that place it.
// It may have `more`, as x, y, x, y…: a polygon's corners, or the places that any other shape is copied to.

const NO_FRAME = { tick: 0, shapes: [], buttons: [], spoken: [], announced: -1, dialog: false };

// Returns each frame's changes from the frame before.
async function unpack(buffers, isCompressed = true) {
  // A Blob would go by way of another process.
  const inflated = (data) => new Response(new Response(data).body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  const copied = (view) => view.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength);
  const [text, bytes] = await Promise.all(buffers.slice(0, 2).map(isCompressed ? inflated : copied));
  const { frames, styles } = JSON.parse(new TextDecoder().decode(text));
  const places = new Float32Array(bytes);
  let next = 0;
  const shapeOf = (part) => {
    const style = styles[part.style ?? part];
    const shape = [style];
    while (shape.length <= style.count) shape.push(places[next++]);
    if (part.more) shape.more = places.subarray(next, (next += part.more));
    return shape;
  };
  for (const frame of frames) {
    if (frame.shapes) frame.shapes = frame.shapes.map((part) => (Array.isArray(part) ? part : shapeOf(part)));
  }
  return frames;
}

function nextFrame(last, change) {
  const shapes = change.shapes?.flatMap((part) =>
    typeof part[0] === "number" ? last.shapes.slice(part[0], part[1]) : [part],
  );
  return { ...last, ...change, shapes: shapes ?? last.shapes };
}
