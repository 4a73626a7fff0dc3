// A link and an arcade have no instructions, so they list the keys that its code names.

const ARROWS = { left: "←", up: "↑", down: "↓", right: "→" };

function keysIn({ cells, modules }, texts) {
  const code = [...cells, ...Object.values(modules)].join("\n").replace(/^\s*#.*/gm, "");
  if (!/\bkey *=|\.keys\b(?!\()|\.axis\(/.test(code)) return [];
  // "left" is also a mouse button and a way to align text, and one letter may be anything.
  const words = code.replace(/(align|anchor|button)\w* *[=!]=? *["']\w+["']/g, "").matchAll(/["'](left|up|down|right|space|enter|shift)["']/g);
  const places = code.match(/\.axis\(.*?\)|pad *= *\[.*?\]|\b(name|key) *(==|in) *([[({].*?[\])}]|\S+)|\S+ in world\.keys/g) ?? [];
  const named = new Set([...words, ...places.join().matchAll(/["'](\w)["']/g)].map(([, name]) => name));
  const others = [...named].filter((name) => !Object.hasOwn(ARROWS, name));
  return [
    ...Object.keys(ARROWS).filter((name) => named.has(name)).map((name) => ARROWS[name]),
    ...others.map((name) => (name === "space" ? texts.space : name)).map((name) => name[0].toUpperCase() + name.slice(1)),
  ];
}
