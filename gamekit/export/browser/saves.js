// One game's saves, in localStorage. Python gets a copy of them all, since it cannot wait for an answer.

const LONGEST_SAVE_NAME = 200;

class KeptSaves {
  #prefix;
  #tell;
  #limits;

  // `tell` gets the saves when they change elsewhere, or a `failure`. `limits` are the most letters that all
  // the keys with some beginning may hold together.
  constructor(identity, tell, limits = {}) {
    this.#prefix = `gamekit.${identity}.`;
    this.#tell = tell;
    this.#limits = limits;
    addEventListener("storage", ({ key }) => key?.startsWith(this.#prefix) && tell(this.all));
  }

  // A private window may have no storage, and any may be full.
  get all() {
    try {
      return { saves: storedUnder(this.#prefix).map(([key, content]) => [key.slice(this.#prefix.length), content]) };
    } catch (error) {
      return { failure: error.message };
    }
  }

  write(name, content) {
    if (!isText(name) || !isText(content) || name.length > LONGEST_SAVE_NAME) return;
    const key = this.#prefix + name;
    try {
      for (const [beginning, { letters, complaint }] of Object.entries(this.#limits)) {
        const others = storedUnder(beginning).filter(([other]) => other !== key);
        if ([...others.flat(), key, content].reduce((sum, text) => sum + text.length, 0) > letters) throw new Error(complaint);
      }
      localStorage.setItem(key, content);
    } catch (error) {
      this.#tell({ failure: error.message });
    }
  }
}

function storedUnder(beginning) {
  return Object.keys(localStorage).filter((key) => key.startsWith(beginning)).map((key) => [key, localStorage.getItem(key)]);
}
