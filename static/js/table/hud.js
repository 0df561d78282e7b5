/** What surrounds the field: the two players, the dice, the bonus bar and the advice. */

/** @import {Side, View} from "../game/types.js" */

import { setSprite, sprite } from "../field/sprites.js";
import { commandPointsLabel, playerLabel, sideLabel, throwLabel, turnLabel, withoutKind } from "../game/labels.js";
import { other } from "../game/scene.js";
import { bonusOf } from "../game/words.js";
import { animate, describeButton, html, onPress, part, setEnabled, setText, spoken, UNSPOKEN } from "../shared/dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../shared/gettext.js";

const MOST_IN_A_ROW = 7;
/** When a tumbling die shows another face, in ms. The last is the one that was thrown. */
const TURNS_OF_A_DIE = [0, 90, 180, 290, 420];

export class Hud {
  #dice = [sprite("die-1"), sprite("die-1")];
  /** @type {Map<string, HTMLElement>} */
  #bonuses = new Map();
  #onPlates = { red: "", blue: "" };
  #opponentIsHere = false;
  /** @type {number[]} */
  #tumbling = [];

  /** @param {HTMLElement} root @param {View} view @param {(id: string) => void} onBonus */
  constructor(root, view, onBonus) {
    this.root = root;
    keepAboveAdvice(root);
    part(root, "dice").append(...this.#dice);
    const bar = part(root, "bonuses");
    bar.classList.toggle("many", view.shop.length > MOST_IN_A_ROW);
    bar.style.setProperty("--columns", String(Math.ceil(view.shop.length / 2)));
    for (const { id, cost } of view.shop) {
      const { name, icon } = bonusOf(view, id);
      const isOwn = icon !== `bonus-${id}`;
      const button = html(
        "button",
        { type: "button", class: isOwn ? "bonus own" : "bonus", "data-bonus": id },
        sprite(icon),
        html("b", UNSPOKEN, sprite("icon-star"), formatNumber(cost)),
        html("small", UNSPOKEN, name),
        ...(isOwn ? [html("i", UNSPOKEN, [...name][0])] : []),
        spoken(""),
      );
      onPress(button, () => onBonus(id));
      this.#bonuses.set(id, button);
      bar.append(button);
    }
  }

  /** @param {View} view */
  show(view) {
    this.#plate(view, view.you, part(this.root, "you"));
    this.#plate(view, other(view.you), part(this.root, "opponent"));
    this.showThrow({ ...view, side: view.to_move });
    this.#shop(view);
  }

  /** @param {View} view @param {boolean} isHere */
  showHere(view, isHere) {
    this.#opponentIsHere = isHere;
    this.#plate(view, other(view.you), part(this.root, "opponent"));
  }

  /** @param {{turn: number, side: Side, dice: [number, number], points: number}} thrown */
  showThrow({ turn, side, dice, points }, tumble = false) {
    const tray = part(this.root, "dice");
    tray.className = `dice side-${side}`;
    tray.setAttribute("aria-label", throwLabel(side, dice));
    setText(part(this.root, "points"), formatNumber(points));
    setText(part(this.root, "turn"), turnLabel(turn));
    for (const timer of this.#tumbling.splice(0)) clearTimeout(timer);
    this.#dice.forEach((die, i) => {
      setSprite(die, `die-${dice[i]}`);
      if (!tumble) return;
      const way = i ? 1 : -1;
      const frames = [
        { transform: `translate(${way * 70}px, 150px) rotate(${way * 620}deg) scale(2.6)`, opacity: 0 },
        { transform: `translate(${way * 34}px, 95px) rotate(${way * 200}deg) scale(2.3)`, opacity: 1, offset: 0.3 },
        { transform: `translate(${way * 24}px, 110px) rotate(${way * -12}deg) scale(2)`, offset: 0.5 },
        { transform: `translate(${way * 22}px, 106px) scale(2)`, offset: 0.8 },
        { transform: "none", opacity: 1 },
      ];
      if (!animate(die, frames, { duration: 1100, easing: "ease-out" })) return;
      TURNS_OF_A_DIE.forEach((delay, turn) => {
        const face = ((dice[i] - 1 + (TURNS_OF_A_DIE.length - 1 - turn) * (i ? 5 : 1)) % 6) + 1;
        this.#tumbling.push(window.setTimeout(() => setSprite(die, `die-${face}`), delay));
      });
    });
  }

  /** @param {View} view @param {Side} side @param {HTMLElement} plate */
  #plate(view, side, plate) {
    const moves = side === view.to_move && !view.result;
    const purse = view.command_points[side];
    // Translators: Read out after the name of the player whose turn it is.
    const toMove = ngettext("%(count)s command point, to move", "%(count)s command points, to move", purse);
    const here = side !== view.you && this.#opponentIsHere ? gettext("Here now") : "";
    const subject = JSON.stringify([moves, purse, here, view.players[side]]);
    if (subject === this.#onPlates[side]) return;
    this.#onPlates[side] = subject;
    plate.className = `plate side-${side}${moves ? " to-move" : ""}${view.players[side].computer ? " animal" : ""}`;
    const [name, { computer, bot, guest }] = [playerLabel(view.players[side]), view.players[side]];
    const isOwnGuest = guest && side === view.you && !view.same_device;
    // A guest with no nickname has only a number, which means nothing to him.
    const isNameless = isOwnGuest && withoutKind(name) === name;
    const who = isNameless ? sideLabel(view, side) : isOwnGuest ? withoutKind(name) : name;
    plate.firstElementChild?.replaceChildren(
      ...(computer ? [sprite(`face-${computer}`, "face")] : []),
      ...(here ? [html("span", { class: "online", title: here, "data-part": "here" }, spoken(here))] : []),
      html("b", { title: name }, who),
      ...(bot ? [html("span", { class: "badge bot" }, gettext("Bot"))] : []),
      // On one device and in a puzzle, a player has no other name than the side's.
      ...(view.same_device || who === sideLabel(view, side)
        ? []
        : [html("span", { class: "roomy" }, sideLabel(view, side))]),
      html(
        "span",
        { class: "purse", title: commandPointsLabel(purse) },
        sprite("icon-star"),
        html("span", { "data-purse": side, ...UNSPOKEN }, formatNumber(purse)),
        spoken(moves ? interpolate(toMove, { count: purse }) : commandPointsLabel(purse)),
      ),
    );
  }

  /** @param {string[]} sentences */
  showAnnouncements(sentences) {
    const place = part(this.root, "announcements");
    if (place.textContent === sentences.join("")) return;
    place.replaceChildren(...sentences.map((text) => html("p", { class: "bulletin" }, text)));
  }

  /** @param {View} view */
  #shop(view) {
    for (const { id, cost, refusal } of view.shop) {
      const button = this.#bonuses.get(id);
      if (!button) continue;
      const { name, description } = bonusOf(view, id);
      // Translators: The details are a whole sentence: what the bonus does, or why it cannot be bought.
      const label = ngettext(
        "%(name)s, %(cost)s command point. %(details)s",
        "%(name)s, %(cost)s command points. %(details)s",
        cost,
      );
      describeButton(button, interpolate(label, { name, cost, details: refusal?.message ?? description }));
      button.classList.toggle("greyed", !!refusal);
    }
  }

  /** @param {[string, string]} advice @param {string} warning */
  say([headline, hint], warning) {
    setText(part(this.root, "warning"), warning);
    setText(part(this.root, "headline"), headline);
    setText(part(this.root, "hint"), warning ? "" : hint);
  }

  /** @param {Record<string, boolean>} buttons By part name. */
  enable(buttons) {
    for (const [name, enabled] of Object.entries(buttons)) setEnabled(part(this.root, name), enabled);
  }
}

/** Long advice grows up over the field, and must not cover the buttons there. @param {HTMLElement} root */
function keepAboveAdvice(root) {
  const advice = part(root, "advice");
  const words = /** @type {HTMLElement} */ (advice.firstElementChild);
  const measure = () => root.style.setProperty("--overhang", `${words.offsetHeight - advice.offsetHeight}px`);
  new ResizeObserver(measure).observe(words);
}
