// A browser has three ways to give files. Each becomes a tree: a folder has `list`, and a file has `file`.

function fromHandle(handle) {
  if (handle.kind === "file") return { name: handle.name, file: () => handle.getFile() };
  async function list() {
    const children = [];
    for await (const child of handle.values()) children.push(fromHandle(child));
    return children;
  }
  return { name: handle.name, list };
}

function fromEntry(entry) {
  if (entry.isFile) return { name: entry.name, file: () => new Promise(entry.file.bind(entry)) };
  async function list() {
    const [reader, children] = [entry.createReader(), []];
    for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length; ) children.push(...some);
    return children.map(fromEntry);
  }
  return { name: entry.name, list };
}

function fromFiles(files, depth = 0) {
  const [loose, folders] = [[], new Map()];
  for (const file of files) {
    const [name, ...below] = (file.webkitRelativePath || file.name).split("/").slice(depth);
    if (below.length) (folders.get(name) ?? folders.set(name, []).get(name)).push(file);
    else loose.push({ name, file: async () => file });
  }
  return [...loose, ...[...folders].map(([name, inside]) => ({ name, list: async () => fromFiles(inside, depth + 1) }))];
}

// Files that were dragged from several folders may share a name.
async function childrenOf(folder) {
  const children = new Map();
  for (const child of await folder.list()) {
    let name = child.name;
    for (let copy = 2; children.has(name); copy++) name = child.name.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
    children.set(name, child);
  }
  return children;
}

// What folders.py asks for. `treeOf` gives the tree that a source's number stands for.
function folderJobs(treeOf) {
  async function find(source, place) {
    let node = treeOf(source);
    for (const name of place) node = (node.children ??= await childrenOf(node)).get(name);
    return node;
  }
  const fileAt = async (source, place) => (await find(source, place)).file();
  return {
    async list(source, place) {
      const folder = await find(source, place);
      const children = [...(folder.children = await childrenOf(folder))];
      return ["list", "file"].map((kind) => children.filter(([, child]) => child[kind]).map(([name]) => name));
    },
    sizes: (source, places) => Promise.all(places.map((place) => fileAt(source, place).then(({ size }) => size, () => 0))),
    async read(source, place, mostBytes) {
      const file = await fileAt(source, place);
      return { content: new Uint8Array(await file.slice(0, mostBytes).arrayBuffer()), time: file.lastModified / 1000 };
    },
  };
}
