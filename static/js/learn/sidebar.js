/** What stands beside the replay's board: the two sides, the big moments, and the field in words. */

/** @import {Picture, Side} from "../game/types.js" */
/** @import {Fog, Frame, Moment, Timeline} from "./timeline.js" */

import { portraitOf } from "../field/pieces.js";
import { sprite } from "../field/sprites.js";
import { commandPointsLabel, playerLabel, sideLabel, throwLabel, turnLabel } from "../game/labels.js";
import { SIDES, sceneOf } from "../game/scene.js";
import { bonusOf, describeBonus, describeChild, survey } from "../game/words.js";
import { html, part } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";

/** Only the card's last element is redrawn, so that its link keeps the focus. @param {Timeline} timeline @param {Side} side */
function sideCard(timeline, side) {
  const { setting } = timeline;
  const [name, { profile }] = [playerLabel(setting.players[side]), setting.players[side]];
  const title = profile ? html("a", { href: profile }, name) : html("b", {}, name);
  return html(
    "div",
    { class: `viewer-side side-${side}` },
    portraitOf(timeline.picture(0, "lifted"), `${side}1`),
    title,
    html("div"),
  );
}

/** @param {Picture} view @param {Frame} frame @param {Side} side */
function standingOf(view, frame, side) {
  const dice = frame.to_move === side && !frame.result ? frame.dice : [];
  const thrown = dice.length ? { role: "img", "aria-label": throwLabel(side, dice) } : undefined;
  return [
    html("span", thrown, ...dice.map((face) => sprite(`die-${face}`))),
    html("small", {}, sideLabel({ you: null }, side), " · ", commandPointsLabel(frame.command_points[side])),
    ...frame.bonuses[side].map(({ id, last_turn }) =>
      html("small", {}, sprite(bonusOf(view, id).icon), describeBonus(view, id, last_turn, frame.turn)),
    ),
  ];
}

export class Sidebar {
  /** @param {HTMLElement} root @param {Timeline} timeline @param {(moment: Moment) => void} onChoose */
  constructor(root, timeline, onChoose) {
    this.root = root;
    this.timeline = timeline;
    this.cards = SIDES.map((side) => sideCard(timeline, side));
    part(root, "sides").append(...this.cards);
    this.moments = timeline.moments().map((moment) => {
      const button = html("button", { type: "button" }, html("b", {}, turnLabel(moment.turn)), ` ${moment.text}`);
      button.addEventListener("click", () => onChoose(moment));
      part(root, "moments").append(html("li", { class: `side-${moment.side}` }, button));
      const tick = html("i", { class: `side-${moment.side} ${moment.kind}` });
      tick.style.left = `${(100 * moment.step) / timeline.last}%`;
      part(root, "ticks").append(tick);
      return { button, step: moment.step };
    });
    if (!this.moments.length) part(root, "moments").append(html("li", {}, gettext("None so far.")));
  }

  /** @param {number} step @param {Fog} fog */
  show(step, fog) {
    const { root, timeline } = this;
    const view = timeline.picture(step, fog);
    SIDES.forEach((side, i) => {
      this.cards[i].lastElementChild?.replaceChildren(...standingOf(view, timeline.frames[step], side));
    });
    for (const moment of this.moments) moment.button.setAttribute("aria-current", String(moment.step === step));
    const lines =
      fog === "lifted"
        ? view.children.map(({ id }) => describeChild({ ...view, you: null }, sceneOf(view), id))
        : survey({ ...view, you: fog }, sceneOf(view, timeline.memories(step, fog)));
    part(root, "survey").replaceChildren(...lines.map(({ text }) => html("li", {}, text)));
  }
}
