// Stands where a page would, between the command and worker.js. It has no permissions, so all comes by stdin:
// the size of a JSON request in four bytes, that request, and then the parts whose sizes it lists.

async function read(size) {
  const bytes = new Uint8Array(size);
  for (let filled = 0; filled < size; ) filled += (await Deno.stdin.read(bytes.subarray(filled))) ?? Deno.exit(1);
  return bytes;
}

function write(bytes) {
  for (let written = 0; written < bytes.length; ) written += Deno.stdout.writeSync(bytes.subarray(written));
}

const size = new DataView((await read(4)).buffer).getUint32(0);
const { sizes, ...request } = JSON.parse(new TextDecoder().decode(await read(size)));
const parts = {};
for (const [name, size] of Object.entries(sizes)) parts[name] = await read(size);

const source = URL.createObjectURL(new Blob([parts.worker], { type: "text/javascript" }));
const worker = new Worker(source, { type: "module" });
worker.onmessage = ({ data }) => {
  if (data === null) Deno.exit(0);
  write(data instanceof Uint8Array ? data : new TextEncoder().encode(`${data}\n`));
};
worker.postMessage({ ...request, parts }, Object.values(parts).map((part) => part.buffer));

// Nothing more is sent. So this returns only if the command has died, and then it ends the call.
await read(1);
