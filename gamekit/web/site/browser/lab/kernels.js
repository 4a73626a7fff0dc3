// What JupyterLite's kernels need, to behave as a server's do.

// It tells sessions apart by name, so a lesson would share a kernel with its answers and its translation.
// The path is unique, and JupyterLab gives the session its proper name afterwards.
function giveEachNotebookAKernel(sessions) {
  const startNew = sessions.startNew.bind(sessions);
  sessions.startNew = (options, ...rest) => startNew({ ...options, name: options.path }, ...rest);
}

function watchKernels(app, { factories }, hasFiles) {
  const create = factories.get("python");
  factories.set("python", async (options) => {
    await hasFiles;
    const kernel = await create(options);
    showProgress(kernel);
    const handle = kernel.handleMessage.bind(kernel);
    kernel.handleMessage = (message) => {
      if (message.header.msg_type === "execute_request") {
        const session = [...app.serviceManager.sessions.running()].find((each) => each.kernel?.id === kernel.id);
        message.metadata.notebook = session?.path ?? "";
      }
      return handle(message);
    };
    return kernel;
  });
}
