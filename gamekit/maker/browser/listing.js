// The browser's half of listing.py. A teacher's text only ever goes in as text.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export default {
  render({ model, el }) {
    const list = element("div", { className: "maker-listing tex2jax_ignore mathjax_ignore", role: "group" });

    function line(row, index) {
      const tick = element("input", { type: "checkbox", checked: row.used, disabled: !row.usable });
      tick.dataset.index = index;
      tick.onchange = () => model.send({ key: row.key, used: tick.checked });
      const parts = ["line", "word", "clue", "remark"].map((name) =>
        element("span", { className: `maker-${name}` }, row[name]),
      );
      return element("label", { className: row.remark ? "maker-remarked" : "" }, tick, ...parts);
    }

    function show() {
      // Each tick brings the rows afresh, which must not cost the teacher their place.
      const { scrollTop } = list;
      const focused = list.querySelector(":focus")?.dataset.index;
      list.ariaLabel = model.get("label");
      list.replaceChildren(...model.get("rows").map(line), element("div", {}, model.get("more")));
      list.querySelector(`[data-index="${focused}"]`)?.focus({ preventScroll: true });
      list.scrollTop = scrollTop;
    }

    const changes = ["change:rows", "change:more"];
    changes.forEach((change) => model.on(change, show));
    el.append(list);
    show();
    return () => changes.forEach((change) => model.off(change, show));
  },
};
