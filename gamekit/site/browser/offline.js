// The first part of the site's service worker: it keeps each file that it sees, for when the network fails.
// JupyterLite's own worker follows it, and carries the kernel's requests for the pupil's files.
{
  const KEPT = `gamekit pages ${registration.scope}`;
  const MS_TO_WAIT = 4000;
  const MS_TO_STAY_IMPATIENT = 30_000;
  const HAS_ITS_DIGEST = /\/(build|extensions)\/.*\.[0-9a-f]{7,}\.js$/;
  let impatientUntil = 0;

  // A school's filter may answer with a page of its own.
  function isGenuine(response, address) {
    const isPage = response.headers.get("Content-Type")?.includes("text/html");
    return response.status === 200 && !response.redirected && (!isPage || /(\/|\.html)$/.test(address));
  }

  async function answer(event) {
    // Firefox has the asker itself say who it is, which a kernel that waits for this answer never could.
    const asker = event.request.headers.has("Gamekit-Blocking") ? null : await clients.get(event.clientId);
    // A pupil's code can write to this cache, so the teacher's page takes nothing from it.
    const page = event.request.mode === "navigate" ? event.request : asker;
    if (page?.url.startsWith(`${registration.scope}teacher/`)) return fetch(event.request);
    const address = event.request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
    const cache = await caches.open(KEPT).catch(() => null);
    const kept = await cache?.match(address);
    // Such a file never changes, so the host need not be asked about it again.
    const options = kept && HAS_ITS_DIGEST.test(address) ? { cache: "force-cache" } : undefined;
    const fresh = fetch(event.request, options).then(async (response) => {
      const isGone = !options && (response.status === 404 || response.type === "opaqueredirect");
      if (!isGenuine(response, address)) return kept && !isGone ? kept : response;
      const stamp = ({ headers }) => headers.get("ETag") ?? headers.get("Last-Modified");
      if (kept && stamp(kept) && stamp(kept) === stamp(response)) return response;
      const keeping = cache?.put(address, response.clone()).catch(() => {});
      // A download that stalls halfway must lose to the kept copy too.
      if (kept) await keeping;
      else event.waitUntil(keeping);
      return response;
    });
    if (!kept) return fresh;
    event.waitUntil(fresh.catch(() => {}));
    if (Date.now() < impatientUntil) return kept;
    // Wi-Fi that is up but carries nothing fails only after minutes, and a page needs a hundred files.
    const late = new Promise((done) => setTimeout(done, MS_TO_WAIT));
    const response = await Promise.race([fresh.catch(() => kept), late]);
    if (!response) impatientUntil = Date.now() + MS_TO_STAY_IMPATIENT;
    return response ?? kept;
  }

  addEventListener("activate", (event) => event.waitUntil(caches.open(KEPT).catch(() => {})));
  addEventListener("fetch", (event) => {
    const { method, url, headers } = event.request;
    // python.js keeps Python itself.
    if (method === "GET" && url.startsWith(registration.scope) && !headers.has("Gamekit-Kept")) event.respondWith(answer(event));
  });
}
