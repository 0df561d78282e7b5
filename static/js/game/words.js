/** The names of things, and the field in words. It has no DOM. */

/** @import {Scene} from "./scene.js" */
/** @import {Actor, BonusWords, Child, Hex, Picture, Result, Side} from "./types.js" */
/** @typedef {{text: string, hexes: Hex[], side?: Side}} Line */

import { gettext, interpolate, ngettext, pgettext, unbroken } from "../shared/gettext.js";
import { bearing, columnOf, distance, letterAt, same } from "./hex.js";
import { playerLabel, sideLabel } from "./labels.js";
import { other, SIDES, sideOf, teamOf } from "./scene.js";
import { entryAt, say } from "./sentences.js";

/** @param {Picture} view @param {string} id @returns {BonusWords} */
export function bonusOf(view, id) {
  const classic = () => ({
    name: say(`bonus_name.${id}`),
    description: say(`bonus_effect.${id}`),
    icon: `bonus-${id}`,
  });
  return view.bonus_words?.[id] ?? classic();
}

/** @param {Picture} view */
export const offersRescue = (view) => !view.bonus_words || "rescue" in view.bonus_words;

/** @param {Picture} view @param {string} child */
export const looksOf = (view, child) =>
  view.players?.[sideOf(child)].team[Number(child.slice(-1)) - 1] ?? (child.endsWith("2") ? "boy" : "girl");

/** A child in one of the rules' pictures has none. @param {Picture} view @param {string} child */
export const outfitOf = (view, child) => view.players?.[sideOf(child)].outfits?.[Number(child.slice(-1)) - 1];

/** Chooses between the forms of a sentence about a side. @param {Picture} view @param {Side} side */
export const partyOf = (view, side) => (side === view.you && !view.onlooker ? "you" : side);

/** @param {Picture} view @param {string} child @param {"subject" | "object"} role */
const nameAs = (view, child, role) =>
  say(`${role}.${partyOf(view, sideOf(child))}`, { name: outfitOf(view, child)?.name ?? child.slice(-1) });

/** "Mina" or "Blue’s Tom", inside a sentence. @param {Picture} view @param {string} child */
export const nameOf = (view, child) => nameAs(view, child, "object");

/** The same as a label, or to open a sentence. @param {Picture} view @param {string} child */
export const titleOf = (view, child) => nameAs(view, child, "subject");

/** "1 day" or "30 seconds". @param {number} seconds */
export function span(seconds) {
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
  const [unit, length] = units.find(([, length]) => seconds % length === 0) ?? ["second", 1];
  return unbroken(say(`span.${unit}`, { count: seconds / length }));
}

/** @param {number} count Of turns. */
export function ago(count) {
  if (count < 2) return count ? gettext("last turn") : gettext("this turn");
  return interpolate(ngettext("%(count)s turn ago", "%(count)s turns ago", count), { count });
}

/** How many more turns of its own a side has a bonus for. @param {number} lastTurn @param {number} turn */
export const turnsLeft = (lastTurn, turn) => Math.ceil((lastTurn - turn) / 2);

/** @param {Picture} view @param {string} id @param {number} lastTurn @param {number} turn */
export function describeBonus(view, id, lastTurn, turn) {
  const count = turnsLeft(lastTurn, turn);
  const words = count
    ? ngettext("%(bonus)s, %(count)s turn left", "%(bonus)s, %(count)s turns left", count)
    : gettext("%(bonus)s, until this turn ends");
  return interpolate(words, { bonus: bonusOf(view, id).name, count });
}

/** Why a turn ended, if its player did not end it. @param {Picture} view @param {{side: Side, actor?: Actor}} ending */
export const describeEnding = (view, { side, actor }) =>
  actor ? say(`end_turn.${actor === "server" ? "passed" : `by_${actor}`}.${partyOf(view, side)}`) : "";

/** @param {Picture} view @param {Result} ending The engine's. The view's result may be a tournament's ruling on it. */
export function describeResult(view, ending) {
  const played = describePlayed(view, view.result ?? ending);
  return view.annulled ? { title: say("annulled.title"), text: `${played.text} ${say("annulled.text")}` } : played;
}

/** @param {Picture} view @param {Result} result */
function describePlayed(view, { winner, reason }) {
  if (!winner) return { title: say(`no_winner.${reason}.title`), text: say(`no_winner.${reason}.text`) };
  /** @param {string} path @param {Side} side */
  const of = (path, side) =>
    say(`${path}.${partyOf(view, side) === "you" && !view.same_device ? "you" : "name"}`, {
      name: view.players ? playerLabel(view.players[side]) : sideLabel(view, side),
    });
  const endedBy = entryAt(`win.${reason}.by_winner`) ? winner : other(winner);
  return { title: of("win_title", winner), text: of(`win.${reason}`, endedBy) };
}

/** @param {Hex} from @param {Hex} to */
function wayTo(from, to) {
  /** @type {Record<string, string>} */
  const directions = {
    north: pgettext("where something lies", "north"),
    "north-east": pgettext("where something lies", "north-east"),
    east: pgettext("where something lies", "east"),
    "south-east": pgettext("where something lies", "south-east"),
    south: pgettext("where something lies", "south"),
    "south-west": pgettext("where something lies", "south-west"),
    west: pgettext("where something lies", "west"),
    "north-west": pgettext("where something lies", "north-west"),
  };
  return { count: distance(from, to), direction: directions[bearing(from, to)] };
}

/** @param {string[]} facts Each stands alone. */
const listOf = (facts) => facts.join(pgettext("between facts in a list", ", "));

/** Where a hex lies from one of your children: the nearest, unless one is named. @param {Picture} view @param {Hex} at @param {string | null} [from] */
export function whereIs(view, at, from) {
  const [nearest] = view.children
    .flatMap(({ id, at: stands }) => (stands && (from ? id === from : sideOf(id) === view.you) ? [{ id, stands }] : []))
    .sort((a, b) => distance(a.stands, at) - distance(b.stands, at));
  if (!nearest || same(nearest.stands, at)) {
    return interpolate(gettext("at column %(column)s, row %(row)s"), { column: columnOf(at) + 1, row: at[1] + 1 });
  }
  const way = wayTo(nearest.stands, at);
  const words = ngettext(
    "%(count)s hex %(direction)s of %(child)s",
    "%(count)s hexes %(direction)s of %(child)s",
    way.count,
  );
  return interpolate(words, { ...way, child: nameOf(view, nearest.id) });
}

/** Labels for the state that a child is in. @param {Picture} view @param {string} child */
export const statesOf = (view, child) =>
  looksOf(view, child) === "boy"
    ? {
        out: offersRescue(view) ? pgettext("boy", "out until a double or Rescue") : pgettext("boy", "out"),
        carrying: pgettext("boy", "carrying the flag"),
        caught: pgettext("boy", "caught until turn %(turn)s"),
        hiding: pgettext("boy", "hiding in a bush"),
        unseen: pgettext("boy", "not in sight"),
        lastSeen: pgettext("boy", "last seen %(when)s"),
        seenHere: pgettext("boy", "%(child)s was seen here %(when)s"),
      }
    : {
        out: offersRescue(view) ? pgettext("girl", "out until a double or Rescue") : pgettext("girl", "out"),
        carrying: pgettext("girl", "carrying the flag"),
        caught: pgettext("girl", "caught until turn %(turn)s"),
        hiding: pgettext("girl", "hiding in a bush"),
        unseen: pgettext("girl", "not in sight"),
        lastSeen: pgettext("girl", "last seen %(when)s"),
        seenHere: pgettext("girl", "%(child)s was seen here %(when)s"),
      };

/** Labels for what belongs to a side. @param {Picture} view @param {Side} side */
const belongingsOf = (view, side) =>
  ({
    you: {
      flag: gettext("your flag"),
      zone: gettext("in your zone"),
      stolen: gettext("Your flag: stolen."),
      atHome: gettext("Your flag: at home, %(where)s."),
      bonus: gettext("Your bonus: %(bonus)s."),
    },
    red: {
      flag: gettext("Red’s flag"),
      zone: gettext("in Red’s zone"),
      stolen: gettext("Red’s flag: stolen."),
      atHome: gettext("Red’s flag: at home, %(where)s."),
      bonus: gettext("Red’s bonus: %(bonus)s."),
    },
    blue: {
      flag: gettext("Blue’s flag"),
      zone: gettext("in Blue’s zone"),
      stolen: gettext("Blue’s flag: stolen."),
      atHome: gettext("Blue’s flag: at home, %(where)s."),
      bonus: gettext("Blue’s bonus: %(bonus)s."),
    },
  })[partyOf(view, side)];

/** "caught until turn 9", "hiding in a bush", and so on. @param {Picture} view @param {Child} child */
export function conditionOf(view, child) {
  const states = statesOf(view, child.id);
  if (!child.at) return [states.out];
  const words = child.carrying ? [states.carrying] : [];
  if (child.state === "caught") words.push(interpolate(states.caught, { turn: child.recovers_on ?? "" }));
  else if (letterAt(view.field.rows, child.at) === "B") words.push(states.hiding);
  return words;
}

/** @param {Picture} view @param {Hex} at @param {Side} camp */
function wayToCamp(view, at, camp) {
  const way = wayTo(at, view.field.flags[camp]);
  const words = {
    you: ngettext("your camp is %(count)s hex %(direction)s", "your camp is %(count)s hexes %(direction)s", way.count),
    red: ngettext(
      "Red’s camp is %(count)s hex %(direction)s",
      "Red’s camp is %(count)s hexes %(direction)s",
      way.count,
    ),
    blue: ngettext(
      "Blue’s camp is %(count)s hex %(direction)s",
      "Blue’s camp is %(count)s hexes %(direction)s",
      way.count,
    ),
  };
  return interpolate(words[partyOf(view, camp)], way);
}

/** @param {Picture} view @param {Scene} scene @param {string} id @returns {Line} */
export function describeChild(view, scene, id) {
  const [child, sighting, side] = [scene.children[id], scene.lastSeen[id], sideOf(id)];
  const { lastSeen, unseen } = statesOf(view, id);
  const at = child?.at ?? sighting?.at;
  const facts = child
    ? conditionOf(view, child)
    : [sighting ? interpolate(lastSeen, { when: ago(scene.turn - sighting.turn) }) : unseen];
  if (at) facts.push(whereIs(view, at, side === view.you ? id : null));
  if (at && side === view.you) {
    const goal = child.carrying ? side : other(side);
    if (!same(at, view.field.flags[goal])) facts.push(wayToCamp(view, at, goal));
  }
  const text = interpolate(gettext("%(child)s: %(facts)s."), { child: titleOf(view, id), facts: listOf(facts) });
  return { text, hexes: at ? [at] : [], side };
}

/** Everything that the player knows of the field, for those who cannot see it. @param {Picture} view @param {Scene} scene */
export function survey(view, scene) {
  const first = view.you ?? "red";
  const lines = [...teamOf(first), ...teamOf(other(first))].map((id) => describeChild(view, scene, id));
  for (const side of SIDES) {
    const [{ stolen, atHome, bonus }, flag] = [belongingsOf(view, side), view.field.flags[side]];
    const text = scene.stolen[side] ? stolen : interpolate(atHome, { where: whereIs(view, flag) });
    lines.push({ text, hexes: [flag], side });
    for (const { id, last_turn } of view.bonuses?.[side] ?? []) {
      lines.push({
        text: interpolate(bonus, { bonus: describeBonus(view, id, last_turn, scene.turn) }),
        hexes: [],
        side,
      });
    }
  }
  return lines;
}

/** @param {Picture} view @param {Scene} scene @param {Hex} at @param {string | null} from The chosen child. */
export function describeHex(view, scene, at, from) {
  /** @type {Record<string, string>} */
  const terrain = { ".": gettext("Grass"), B: gettext("Bush"), F: gettext("Fence"), T: gettext("Tree") };
  const facts = [terrain[letterAt(view.field.rows, at) ?? ""] ?? gettext("Off the field")];
  for (const child of Object.values(scene.children)) {
    if (same(child.at, at)) facts.push(titleOf(view, child.id), ...conditionOf(view, child));
  }
  for (const { id, at: where, turn } of Object.values(scene.lastSeen)) {
    if (!same(where, at)) continue;
    facts.push(interpolate(statesOf(view, id).seenHere, { child: nameOf(view, id), when: ago(scene.turn - turn) }));
  }
  for (const side of SIDES) {
    const gap = distance(at, view.field.flags[side]);
    if (gap === 0 && !scene.stolen[side]) facts.push(belongingsOf(view, side).flag);
    else if (gap <= (view.zone_radius ?? -1)) facts.push(belongingsOf(view, side).zone);
  }
  if (view.sight && letterAt(view.sight, at) === "0") facts.push(pgettext("hex", "out of sight"));
  return `${listOf([...facts, whereIs(view, at, from)])}.`;
}
