// Reads what export/link.py writes, and writes the same for a game that was changed here.

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

// Its message is the name of a text for the visitor, and `about` fills that text's {name}.
class UserError extends Error {
  constructor(text, about = "") {
    super(text);
    this.about = about;
  }
}

// The archive's bytes, and the game that is read from them.
async function readFragment(fragment, limits) {
  // An e-mail may break the line, and a sentence may leave its full stop or bracket at the end.
  if (fragment.length > 2 * limits.longest) throw new UserError("oversized");
  const text = fragment.replace(/%(20|0A|0D|09)|\s/gi, "").toUpperCase();
  if (!text) throw new UserError("empty");
  if (Number(/^(\d{1,4})-/.exec(text)?.[1]) > limits.version) throw new UserError("newer");
  const [, body] = /^(1-[A-Z2-7]+)(?:[.,;:!?)\]>'"]|%22|%3E)*$/.exec(text) ?? [];
  if (!body) throw new UserError("damaged");
  if (body.length > limits.longest) throw new UserError("oversized");
  if (!globalThis.DecompressionStream) throw new UserError("old");
  try {
    const bytes = await inflated(fromBase32(body.slice(2)), limits.largest);
    return { bytes, game: readArchive(bytes) };
  } catch (error) {
    throw error instanceof UserError ? error : new UserError("damaged");
  }
}

// The archive's bytes, and a `fragment` unless they are too many for a link.
async function writeFragment(game, limits) {
  const files = game.files.map(({ name, content, digest }) => [name, digest ?? content.length]);
  const carried = game.files.flatMap(({ content }) => (content ? [content] : []));
  const bytes = await new Blob([JSON.stringify({ ...game, files }), "\n", ...carried]).arrayBuffer();
  const fragment = `${limits.version}-${toBase32(new Uint8Array(await through(bytes, new CompressionStream("deflate"))))}`;
  return { bytes, fragment: bytes.byteLength <= limits.largest && fragment.length <= limits.longest ? fragment : null };
}

function toBase32(bytes) {
  let [held, bits, letters] = [0, 0, ""];
  for (const byte of bytes) {
    held = (held << 8) | byte;
    for (bits += 8; bits >= 5; ) letters += BASE32[(held >> (bits -= 5)) & 31];
  }
  return bits ? letters + BASE32[(held << (5 - bits)) & 31] : letters;
}

function fromBase32(letters) {
  const bytes = new Uint8Array(Math.floor((letters.length * 5) / 8));
  let [held, bits, length] = [0, 0, 0];
  for (const letter of letters) {
    held = (held << 5) | BASE32.indexOf(letter);
    if ((bits += 5) >= 8) bytes[length++] = held >> (bits -= 8);
  }
  return bytes;
}

// It is fed a little at a time, since a byte can unpack to a thousand.
async function inflated(bytes, largest) {
  const STEP = 1024;
  let fed = 0;
  const source = new ReadableStream({
    pull: (stream) => (fed < bytes.length ? stream.enqueue(bytes.slice(fed, (fed += STEP))) : stream.close()),
  });
  const reader = source.pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces = [];
  for (let length = 0, piece; (piece = (await reader.read()).value); pieces.push(piece)) {
    if ((length += piece.length) <= largest) continue;
    reader.cancel().catch(() => {});
    throw new UserError("oversized");
  }
  return new Blob(pieces).arrayBuffer();
}
