// The browser's half of transfer.py.

const save = ({ name, type }, buffers) => saveFile(name, buffers, type);

// Run All may end at the foot of the notebook. The form can call the reader back once it has a size.
function bringFormIntoView(part) {
  const size = new ResizeObserver(([entry]) => {
    if (!entry.contentRect.width) return;
    size.disconnect();
    part.closest(".maker")?.scrollIntoView({ block: "nearest" });
  });
  size.observe(part);
  return () => size.disconnect();
}

export default {
  // Once for the page, however many views of the form it has.
  initialize({ model }) {
    model.on("msg:custom", save);
    return () => model.off("msg:custom", save);
  },

  render({ model, el }) {
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className: "jupyter-widgets jupyter-button widget-button",
      textContent: model.get("label"),
      onclick: () => input.click(),
    });
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      model.send({ name: file.name }, undefined, [await file.slice(0, model.get("most_bytes")).arrayBuffer()]);
      // Or choosing the same file again, after mending it, would do nothing.
      input.value = "";
    };
    el.append(button, input);
    return bringFormIntoView(el);
  },
};
