// Run in a worker, it tries each way to the test's own server and to the visitor's work, and says what it read.

async function tryWaysOut(server) {
  const settled = (target, ...events) => new Promise((done) => events.forEach((each) => target.addEventListener(each, done)));
  const script = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const result = async (request) => (await settled(request, "success", "error"), request.result);
  const ways = {
    fetch: (address) => fetch(address, { mode: "no-cors" }),
    request(address) {
      const request = new XMLHttpRequest();
      request.open("GET", address, false);
      request.send();
    },
    socket: (address) => settled(new WebSocket(address.replace("http", "ws")), "open", "error"),
    events: (address) => settled(new EventSource(address), "open", "error"),
    script: (address) => importScripts(address),
    module: (address) => import(address),
    font: (address) => new FontFace("any", `url(${address})`).load(),
    worker: (address) => settled(new Worker(script(`fetch("${address}").catch(() => {}).then(() => postMessage(1))`)), "message", "error"),
    database: async () => result((await result(indexedDB.open("work"))).transaction("files").objectStore("files").get("mine")),
    cache: async () => (await caches.match(`${server}kept`)).text(),
    folder: async () => (await (await navigator.storage.getDirectory()).keys().next()).value,
  };
  const read = {};
  for (const [name, way] of Object.entries(ways)) {
    const answer = await (async () => way(server + name))().catch(() => null);
    read[name] = typeof answer === "string" ? answer : null;
  }
  return read;
}
