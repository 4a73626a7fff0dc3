// What JupyterLite's kernels need, to behave as a server's do.

import { showProgress } from "./notices.js";
import { KERNEL_PLUGIN, config } from "./settings.js";

// JupyterLite would wait until the notebook is open. The first kernel takes this worker over.
export function startPythonEarly({ prototype }) {
  const { initWorker } = prototype;
  const worker = initWorker();
  prototype.initWorker = () => {
    prototype.initWorker = initWorker;
    return worker;
  };
  const { pyodideUrl, loadPyodideOptions } = config.litePluginSettings[KERNEL_PLUGIN];
  const value = { pyodideUrl: new URL(pyodideUrl, location).href, loadPyodideOptions };
  // A call, as Comlink sends one.
  worker.postMessage({ type: "APPLY", path: ["initRuntime"], argumentList: [{ type: "RAW", value }] });
}

// It tells sessions apart by name, so a lesson would share a kernel with its answers and its translation.
// The path is unique, and JupyterLab gives the session its proper name afterwards.
export function giveEachNotebookAKernel(sessions) {
  const startNew = sessions.startNew.bind(sessions);
  sessions.startNew = (options, ...rest) => startNew({ ...options, name: options.path }, ...rest);
}

// The request that each kernel is running, and those of them that Stop was pressed for.
const running = new Map();
const stopped = new Set();

// JupyterLite's Stop only drops the cells that are waiting. `stopBuffer` in python.js asks for the rest.
export function letStopInterrupt(kernelClient, { prototype }) {
  const interrupt = kernelClient.interrupt.bind(kernelClient);
  kernelClient.interrupt = (id) => {
    stopped.add(running.get(id));
    return interrupt(id);
  };
  const process = prototype.processDriveRequest;
  prototype.processDriveRequest = async function (request) {
    return request.method === "stopped" ? stopped.delete(request.path) : process.call(this, request);
  };
}

export function watchKernels(app, { factories }, drive, hasFiles) {
  const create = factories.get("python");
  factories.set("python", async (options) => {
    await hasFiles;
    const kernel = await create(options);
    showProgress(kernel);
    drive.changes.addEventListener("change", () => kernel._worker?.postMessage({ filesChanged: true }));
    const handle = kernel.handleMessage.bind(kernel);
    kernel.handleMessage = (message) => {
      if (message.header.msg_type === "execute_request") {
        const session = [...app.serviceManager.sessions.running()].find((each) => each.kernel?.id === kernel.id);
        message.metadata.notebook = session?.path ?? "";
        running.set(kernel.id, message.header.msg_id);
      }
      return handle(message);
    };
    return kernel;
  });
}
