// What JupyterLab's build tool would write to start an extension. The rest are plain modules.
{
  const extension = import(new URL("extension.js", document.currentScript.src));
  let modules;
  const shared = async (name) => (await Object.values(modules[name])[0].get())();
  (window._JUPYTERLAB ??= {}).gamekit = {
    init(offered) {
      modules = offered;
      // JupyterLite reads its settings next, and the site changes them. A server's JupyterLab must not be
      // kept waiting: it would miss the page's load event, and never start.
      if (document.getElementById("jupyter-lite-main")) return extension;
    },
    get: () => extension.then(({ plugins }) => plugins(shared)).then((made) => () => made),
  };
}
