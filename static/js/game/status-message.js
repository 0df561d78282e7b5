/** A hint or a warning above the buttons, which is removed once its cause has passed. It has no DOM. */

/** @import {Game} from "./game.js" */

import { refusalOf } from "../shared/api-error.js";

/** Fires "change" when the player should see another sentence, or none. */
export class StatusMessage extends EventTarget {
  #said = { text: "", warns: false, version: 0 };

  /** @param {Game} game */
  constructor(game) {
    super();
    this.game = game;
  }

  /** A message is about one position, so it is dropped when the next one comes. */
  get #text() {
    return this.#said.version === this.game.view.version ? this.#said.text : "";
  }

  get warning() {
    return this.#said.warns ? this.#text : "";
  }

  get hint() {
    return this.#said.warns ? "" : this.#text;
  }

  /** @param {string} text */
  say(text, warns = false) {
    this.#said = { text, warns, version: this.game.view.version };
    this.dispatchEvent(new Event("change"));
  }

  clear() {
    this.say("");
  }

  /** Says why a request failed. @param {unknown} error */
  explain(error) {
    const refusal = refusalOf(error);
    this.say(refusal.message, true);
    const said = this.#said;
    refusal.whenOver(() => said === this.#said && this.clear());
  }
}
