// The kernel reaches the pupil's files through a service worker, which asks this page.

import { filled } from "./elements.js";
import { warn } from "./notices.js";
import { texts } from "./settings.js";
import { NotFetched } from "./shipped.js";

const firstAddress = location.href.split("#")[0];

// JupyterLite answers no request that fails, as for a file that was renamed, and the kernel waits for ever.
export function answerEveryFileRequest({ prototype }) {
  const process = prototype.processDriveRequest;
  prototype.processDriveRequest = async function (request) {
    try {
      const answer = await process.call(this, request);
      // It says of any file that it could not read that there is none.
      if (request.method === "get" && !answer) await this.contentsManager.get(request.path, { content: true });
      if (request.method !== "readdir") return answer;
      const lookUp = async (path) => [path, await process.call(this, { ...request, method: "lookup", path })];
      return { names: answer, lookups: await Promise.all(answer.map((name) => lookUp(`${request.path}/${name}`))) };
    } catch (error) {
      if (!(error instanceof NotFetched)) return { errno: error?.name === "QuotaExceededError" ? "ENOSPC" : "ENOENT" };
      warn(filled(texts.not_fetched, { name: request.path }));
      return { errno: "ENETDOWN" };
    }
  };
}

// A kernel that starts before the service worker has the page in hand never sees a file.
export async function filesAreReachable(manager) {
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
