// A browser can deflate, but knows nothing of the zip format around that. It is in PKWARE's APPNOTE.TXT.

import { UserError } from "./errors.js";

const [LOCAL, CENTRAL, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const [STORED, DEFLATED, NEEDED_VERSION, UTF8_NAME] = [0, 8, 20, 0x800];

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

export function crc32(bytes) {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = CRC_TABLE[(crc ^ bytes[index]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

const short = (value) => [value & 255, (value >>> 8) & 255];
const long = (value) => [...short(value), ...short(value >>> 16)];

// A Blob's stream would go through another process, which for two hundred files takes seconds.
const streamOf = (bytes) => new Response(bytes).body;

function dosTime(when) {
  const day = (Math.max(when.getFullYear() - 1980, 0) << 9) | ((when.getMonth() + 1) << 5) | when.getDate();
  return [...short((when.getHours() << 11) | (when.getMinutes() << 5) | (when.getSeconds() >> 1)), ...short(day)];
}

// Each file has a `path`, `bytes` and a `time`.
export async function zipped(files) {
  const [body, directory] = [[], []];
  let offset = 0;
  for (const { path, bytes, time } of files) {
    const name = new TextEncoder().encode(path);
    const packed = await new Response(streamOf(bytes).pipeThrough(new CompressionStream("deflate-raw"))).arrayBuffer();
    const fields = [
      ...[NEEDED_VERSION, UTF8_NAME, DEFLATED].flatMap(short),
      ...dosTime(time),
      ...[crc32(bytes), packed.byteLength, bytes.length].flatMap(long),
      ...[name.length, 0].flatMap(short),
    ];
    const header = Uint8Array.from([...long(LOCAL), ...fields, ...name]);
    body.push(header, packed);
    directory.push(...long(CENTRAL), ...short(NEEDED_VERSION), ...fields, ...Array(10).fill(0), ...long(offset), ...name);
    offset += header.length + packed.byteLength;
  }
  const end = [...long(END), ...[0, 0, files.length, files.length].flatMap(short), ...long(directory.length), ...long(offset), 0, 0];
  return new Blob([...body, Uint8Array.from(directory), Uint8Array.from(end)], { type: "application/zip" });
}

// Each entry has a `path` and a `size`. Nothing is unpacked until its `read` is called.
export function entriesOf(buffer) {
  const view = new DataView(buffer);
  const [shortAt, longAt] = [(at) => view.getUint16(at, true), (at) => view.getUint32(at, true)];
  try {
    let end = buffer.byteLength - 22;
    while (longAt(end) !== END) end--;
    let at = longAt(end + 16);
    return Array.from({ length: shortAt(end + 10) }, () => {
      if (longAt(at) !== CENTRAL) throw new RangeError();
      const [method, crc, packedSize, size, local] = [shortAt(at + 10), ...[16, 20, 24, 42].map((field) => longAt(at + field))];
      const path = new TextDecoder().decode(new Uint8Array(buffer, at + 46, shortAt(at + 28)));
      const packed = new Uint8Array(buffer, local + 30 + shortAt(local + 26) + shortAt(local + 28), packedSize);
      at += 46 + shortAt(at + 28) + shortAt(at + 30) + shortAt(at + 32);
      return { path, size, read: () => unpacked(packed, method, size, crc) };
    });
  } catch {
    throw new UserError("damaged");
  }
}

async function unpacked(packed, method, size, crc) {
  // `set` throws as soon as an entry gives more than it declared.
  const bytes = new Uint8Array(size);
  let length = 0;
  const write = (chunk) => {
    bytes.set(chunk, length);
    length += chunk.length;
  };
  try {
    if (method === STORED) write(packed);
    else await streamOf(packed).pipeThrough(new DecompressionStream("deflate-raw")).pipeTo(new WritableStream({ write }));
  } catch {
    throw new UserError("damaged");
  }
  if (crc32(bytes) !== crc) throw new UserError("damaged");
  return bytes;
}
