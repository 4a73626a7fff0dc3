// The text field of `world.ask`. It is no <form>, since a sandboxed frame may not submit one.

const LONGEST_ANSWER = 200;

class Question {
  element = element("div", "gamekit-question", { hidden: "" });
  #words = element("span", "");
  #field = element("input", "", {
    type: "text", maxlength: LONGEST_ANSWER, enterkeyhint: "send",
    // A tablet would otherwise spell a quiz's answers for the player.
    autocomplete: "off", autocorrect: "off", autocapitalize: "off", spellcheck: "false",
  });
  #button = element("button", "", { type: "button" });
  #game;
  #asked = null;
  #answered = false;

  constructor(game) {
    this.#game = game;
    const label = element("label", "");
    label.append(this.#words, this.#field);
    this.element.append(label, this.#button);
    this.#button.onclick = () => this.submit();
    // The field keeps the focus, so that an on-screen keyboard stays open for the next question.
    this.#button.onmousedown = (event) => event.preventDefault();
    this.#field.onpointerdown = this.#field.oninput = () => game.play();
  }

  get open() {
    return this.#asked !== null;
  }

  focus() {
    this.#field.focus({ preventScroll: true });
  }

  show(asked, texts) {
    if (this.#button.textContent !== texts.answer) this.#button.textContent = texts.answer ?? "";
    if (asked === this.#asked) return;
    const hadFocus = this.element.contains(document.activeElement);
    // After an answer, what is in the field was typed for the next question.
    if (!this.#answered || asked === null) this.#field.value = "";
    [this.#asked, this.#answered] = [asked, false];
    this.#words.textContent = asked;
    if (hadFocus && !this.open) this.#game.sheet.focus({ preventScroll: true });
    this.element.hidden = !this.open;
    if (this.open && this.#game.playing && document.activeElement === this.#game.sheet) this.focus();
  }

  submit() {
    const text = this.#field.value.trim().normalize();
    // A plain program may only be waiting for Enter.
    if (!text && !this.#game.has("program")) return this.focus();
    [this.#field.value, this.#answered] = ["", true];
    this.#game.sendAnswer(text);
  }
}
