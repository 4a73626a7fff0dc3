// A reload or a bookmark comes back to the same notebook, and Back leaves the lab.
export function keepTheAddress({ shell }, router) {
  const name = () => {
    const path = shell.currentWidget?.context?.path;
    if (path) history.replaceState(history.state, "", `?path=${path.split("/").map(encodeURIComponent).join("/")}`);
  };
  shell.currentChanged.connect(() => setTimeout(name));
  shell.currentPathChanged.connect(() => setTimeout(name));
  // JupyterLite adds an address with no notebook to the history, each time that it has opened one.
  const navigate = router.navigate.bind(router);
  router.navigate = (address, options) => (options?.hard ? navigate(address, options) : name());
}
