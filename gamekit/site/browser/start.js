// Starts the lab's page, once the service worker is there to keep all that the page fetches.

const MS_TO_WAIT = 10_000;
const SITE = new URL("..", import.meta.url).href;
// As JupyterLite names it.
const WORKER = `${SITE}service-worker.js?enableCache=false`;

async function workerIsReady() {
  const workers = navigator.serviceWorker;
  // Without this, JupyterLite removes every worker of the host, another site's too.
  localStorage.setItem(`${WORKER}-version`, new URL(import.meta.url).searchParams.get("lite"));
  if (workers.controller?.scriptURL === WORKER && (await caches.has(`gamekit pages ${SITE}`))) return;
  const takenOver = new Promise((done) => workers.addEventListener("controllerchange", done));
  const registration = await workers.register(WORKER);
  // An earlier site's worker keeps nothing.
  if (registration.active) await registration.update();
  if (registration.installing || registration.waiting || registration.active.state !== "activated") await takenOver;
}

// With no worker the page still opens, and says what is wrong.
await Promise.race([workerIsReady().catch(() => {}), new Promise((done) => setTimeout(done, MS_TO_WAIT))]);
// This file came before the worker did.
fetch(import.meta.url).catch(() => {});
await import("../config-utils.js");
