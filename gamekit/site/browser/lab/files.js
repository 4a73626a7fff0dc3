// The pupil's files, which JupyterLite keeps in the browser, and the kernel reaches through a service worker.

const firstAddress = location.href.split("#")[0];

// JupyterLite answers no request that fails, as for a file that was renamed, and the kernel waits for ever.
function answerEveryFileRequest({ prototype }) {
  const process = prototype.processDriveRequest;
  const errnoOf = (error) => (error?.name === "QuotaExceededError" ? "ENOSPC" : "ENOENT");
  prototype.processDriveRequest = function (request) {
    return process.call(this, request).catch((error) => ({ errno: errnoOf(error) }));
  };
}

// A kernel that starts before the service worker has the page in hand never sees a file.
async function filesAreReachable(manager) {
  if (crossOriginIsolated) return true;
  const workers = navigator.serviceWorker;
  if (!workers || !(await manager.ready.then(() => true, () => false))) {
    warn(isSecureContext ? texts.no_files : texts.plain_http);
    return false;
  }
  const { active } = await workers.ready;
  if (workers.controller) return true;
  // Ctrl+F5 loads a page past its service worker. Only a worker that is just starting would take it over.
  if (active.state === "activated") location.replace(firstAddress);
  await new Promise((done) => workers.addEventListener("controllerchange", done));
  return true;
}

function keepWork(app) {
  const { contents } = app.serviceManager;
  const kept = new Set([""]);
  // A folder that came with the site is not stored. If a newer site lacked it, the work in it would be hidden.
  contents.fileChanged.connect((_, { newValue }) => {
    const folder = newValue?.path?.split("/").slice(0, -1).join("/") ?? "";
    if (kept.has(folder)) return;
    // A browser that is short of room may otherwise clear it all.
    if (kept.size === 1) navigator.storage?.persist?.();
    kept.add(folder);
    contents.save(folder, { type: "directory", format: "json" });
  });
  // A tablet gives no warning before it closes a tab.
  document.addEventListener("visibilitychange", () => {
    for (const { context } of document.hidden ? app.shell.widgets("main") : []) {
      if (context?.model.dirty) context.save();
    }
  });
}
