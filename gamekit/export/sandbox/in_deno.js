// Stands where a page would, between the command and worker.js. It has no permissions, so all comes by stdin:
// a JSON request, the parts whose sizes it lists, and then any lines for the call. A text follows its size in four bytes.

async function read(size) {
  const bytes = new Uint8Array(size);
  for (let filled = 0; filled < size; ) filled += (await Deno.stdin.read(bytes.subarray(filled))) ?? Deno.exit(1);
  return bytes;
}

function write(bytes) {
  for (let written = 0; written < bytes.length; ) written += Deno.stdout.writeSync(bytes.subarray(written));
}

const readText = async () => new TextDecoder().decode(await read(new DataView((await read(4)).buffer).getUint32(0)));

const { sizes, ...request } = JSON.parse(await readText());
const parts = {};
for (const [name, size] of Object.entries(sizes)) parts[name] = await read(size);

const source = URL.createObjectURL(new Blob([parts.worker], { type: "text/javascript" }));
const worker = new Worker(source, { type: "module" });
worker.onmessage = ({ data }) => {
  if (data === null) Deno.exit(0);
  write(data instanceof Uint8Array ? data : new TextEncoder().encode(`${data}\n`));
};
worker.postMessage({ ...request, parts }, Object.values(parts).map((part) => part.buffer));

// If the command dies, reading ends the call.
for (;;) worker.postMessage(await readText());
