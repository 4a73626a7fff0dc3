// The browser's half of packed.py, and the fetching of a site's copy of Python.

const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer();
const gunzipped = (bytes) => through(bytes, new DecompressionStream("gzip"));

// Five letters are four bytes, and the last group may be short.
function fromAscii85(text) {
  const letters = new TextEncoder().encode(`${text.replaceAll("~", "<")}uuuu`);
  const groups = Math.ceil(text.length / 5);
  const words = new DataView(new ArrayBuffer(groups * 4));
  for (let group = 0; group < groups; group++) {
    let word = 0;
    for (let place = 0; place < 5; place++) word = word * 85 + letters[group * 5 + place] - 33;
    words.setUint32(group * 4, word);
  }
  return new Uint8Array(words.buffer, 0, text.length - groups);
}

function toAscii85(buffer) {
  const groups = Math.ceil(buffer.byteLength / 4);
  const words = new DataView(new ArrayBuffer(groups * 4));
  new Uint8Array(words.buffer).set(new Uint8Array(buffer));
  const letters = new Uint8Array(groups * 5);
  for (let group = 0; group < groups; group++) {
    let word = words.getUint32(group * 4);
    for (let place = 4; place >= 0; place--, word = Math.floor(word / 85)) letters[group * 5 + place] = (word % 85) + 33;
  }
  return new TextDecoder().decode(letters.subarray(0, buffer.byteLength + groups)).replaceAll("<", "~");
}

// `arrived` hears of each piece's length.
async function fetched(address, arrived = () => {}, options = {}) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${response.status} ${address}`);
  const pieces = [];
  for (let reader = response.body.getReader(), piece; (piece = (await reader.read()).value); ) {
    pieces.push(piece);
    arrived(piece.length);
  }
  return new Blob(pieces).arrayBuffer();
}

// It names all the rest, so a copy from before the site's last update would mislead.
async function fetchedIndex(site) {
  return new Response(await fetched(new URL("play/index.json", site), undefined, { cache: "no-cache" })).json();
}

// Python for the end of a file, from the `parts` in a site's index.
function partsAsElements(site, parts) {
  const asElement = async ([id, { path, gzipped }]) => {
    const bytes = await fetched(new URL(path, site));
    const text = toAscii85(gzipped ? bytes : await through(bytes, new CompressionStream("gzip")));
    return `<script type="text/plain" id="${id}">${text}<\/script>\n`;
  };
  return Promise.all(Object.entries(parts).map(asElement));
}
