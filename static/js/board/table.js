/** A board that can be played on, with all that surrounds it, in the markup of games/board/table.html. */

/** @import {Camera} from "./camera.js" */
/** @import {Action, GameEvent, Hex, Transport, View} from "./types.js" */

import { adviceFor } from "./advice.js";
import { ApiError, reasonFor } from "./api.js";
import { ask } from "./ask.js";
import { Board } from "./board.js";
import { READABLE_ZOOM } from "./camera.js";
import { Controls } from "./controls.js";
import { html, part, prefersStillness } from "./dom.js";
import { Game } from "./game.js";
import { centre } from "./hex.js";
import { Hud } from "./hud.js";
import { Panel } from "./panel.js";
import { artOf, dressOf } from "./pieces.js";
import { Planner } from "./planner.js";
import { pause, play } from "./playback.js";
import { actedUpTo, lastEnemyTurn, sceneAfter, sideOf } from "./scene.js";
import { chime } from "./sound.js";
import { tell } from "./story.js";
import { bonusOf, capital, count, nameOf } from "./words.js";

const OVERTAKEN = ["stale", "not_your_turn", "match_over"];
/** Long enough to read that the turn is about to end. */
const IDLE_MS = 700;

/** Fires "shown" each time that the playback is over and `view` is on the board. */
export class Table extends EventTarget {
  /** @type {AbortController | null} */
  #playback = null;
  #sending = false;
  #note = { text: "", warns: false };
  /** How many events the player has been shown. */
  #watched;

  /**
   * @param {HTMLElement} root
   * @param {object} match
   * @param {View} match.view @param {GameEvent[]} match.events @param {Transport} match.transport
   * @param {number} [match.watched] How many events the player has seen before. The rest are played first.
   * @param {boolean} [match.endsIdleTurns] Whether a turn with nothing left to do is ended unasked.
   * @param {boolean} [match.showsResult] Whether the end of the match brings up a card.
   * @param {(camera: Camera) => void} [match.frame] What to show at first; the player's children by default.
   */
  constructor(root, { view, events, transport, watched = 0, endsIdleTurns = true, showsResult = true, frame }) {
    super();
    this.root = root;
    this.endsIdleTurns = endsIdleTurns;
    this.showsResult = showsResult;
    /** What is on the board. `game.view` is ahead of it during a playback. */
    this.view = view;
    this.game = new Game(transport, view, events);
    this.planner = new Planner(transport, view);
    this.#watched = Math.min(view.version, Math.max(watched, actedUpTo(view.you, this.game.events)));
    this.hud = new Hud(root, view, { child: (id) => this.controls.jumpTo(id), bonus: (id) => this.offerBonus(id) });
    this.hud.show(view);
    this.panel = new Panel(root, (hexes) => this.board.point(hexes));
    this.board = new Board(part(root, "board"), view, { frame: frame ?? ((camera) => frameTeam(camera, view)) });
    this.controls = new Controls(this);

    this.planner.addEventListener("change", () => this.#draw());
    this.game.addEventListener("change", () => this.#catchUp());
    document.addEventListener("visibilitychange", () => this.#catchUp());
    // Later, so that whoever made the table can listen for the first "shown".
    queueMicrotask(() => this.#catchUp(true));
  }

  get playing() {
    return this.#playback !== null;
  }

  get mayAct() {
    return !this.playing && !this.#sending && !this.view.result && this.view.to_move === this.view.you;
  }

  /** Puts a sentence above the buttons, until the player does something else. @param {string} text */
  note(text, warns = true) {
    this.#note = { text, warns };

    if (!this.playing) this.#draw();
  }

  skip() {
    this.#playback?.abort();
  }

  /** Plays whatever is new, but not to an empty chair: a hidden tab waits until it is looked at. */
  async #catchUp(opening = false) {
    if (this.playing || (document.hidden && this.game.view.version > this.#watched)) return;
    const { view, events } = this.game;
    const fresh = events.slice(this.#watched);
    if (fresh.length) await this.#play(view, fresh);
    const moved = opening || fresh.length > 0;
    this.#watched = view.version;
    this.#settle(view, events, moved);
    if (fresh.length) this.#announce(view, fresh);
    if (this.mayAct && fresh.some(({ type }) => type === "throw")) this.#showTeam();
    if (this.game.view !== view) this.#catchUp();
    else if (moved && view.idle && this.endsIdleTurns) this.#endIdleTurn(view);
  }

  async watchAgain() {
    const { view, events } = this.game;
    const turn = lastEnemyTurn(view.you, events.slice(0, this.#watched));
    if (this.playing || !turn.length) return;
    await this.#play(this.view, turn);
    this.#settle(this.view, events.slice(0, this.#watched), false);
    this.#catchUp();
  }

  /** @param {View} view Where the events lead. @param {GameEvent[]} events */
  async #play(view, events) {
    const { board, hud } = this;
    this.#playback = new AbortController();
    const { signal } = this.#playback;
    this.#draw();
    board.draw(sceneAfter(view.you, this.game.events.slice(0, events[0].n - 1)));
    const follow = () => board.scene.mover !== view.you && hud.follow(this.view, board.scene);
    follow();
    // Your own walk lights the way as it starts, so that nobody is spotted in the shade.
    board.marks.shade(events.some(({ type }) => type === "step") ? view.sight : this.view.sight);
    await play(board, events, {
      signal,
      onEvent: (event, before) => {
        follow();
        if (event.type === "throw") hud.showThrow(event, true);
        const runs = event.type === "seen" && sideOf(event.child) === before.mover;
        const words = runs ? `${nameOf(view, event.child)} is on the move…` : tell(view, before, event);
        if (words) hud.say([capital(words), ""], this.#note.warns ? this.#note.text : "");
        chime(event.type);
      },
    });
    this.#playback = null;
  }

  /** @param {View} view @param {GameEvent[]} events @param {boolean} moved Whether the position is a new one. */
  #settle(view, events, moved) {
    const { board, planner } = this;
    this.view = view;
    board.show(view, sceneAfter(view.you, events));
    this.hud.show(view);
    if (this.showsResult) this.hud.showResult(view);
    this.hud.enable({ again: lastEnemyTurn(view.you, events).length > 0 });
    if (moved || !this.panel.story.length) {
      if (!this.#note.warns) this.#note.text = "";
      this.panel.show(view, events, board.scene);
      const last = events.at(-1);
      planner.reset(view, last?.type === "halted" ? last : undefined);
      this.controls.followChosen();
      board.marks.point([]);
    }
    this.#draw();
    this.dispatchEvent(new Event("shown"));
  }

  /** After following the enemy, the camera comes back to a child who can move. */
  #showTeam() {
    const { camera } = this.board;
    const ready = this.view.children.flatMap(({ at, can_move }) => (at && can_move ? [at] : []));
    const gap = (/** @type {Hex} */ at) => Math.hypot(centre(at)[0] - camera.x, centre(at)[1] - camera.y);
    if (ready.length && !ready.some((at) => camera.shows(at)))
      camera.centreOn(ready.sort((a, b) => gap(a) - gap(b))[0]);
  }

  /** Tells a screen reader what has just been played. @param {View} view @param {GameEvent[]} fresh */
  #announce(view, fresh) {
    const lines = this.panel.story.filter(({ n }) => n >= fresh[0].n).map(({ text }) => html("p", {}, text));
    part(this.root, "announcer").replaceChildren(...lines);
    if (view.result?.winner === view.you) this.hud.celebrate();
  }

  /** Draws the plan, the advice and the buttons. */
  #draw() {
    const { board, planner, view, hud, root, mayAct, playing } = this;
    const { draft, end } = planner;
    const child = playing ? undefined : view.children.find(({ id }) => id === planner.child);
    const ways = child ? [...planner.reach.values()] : [];
    const near = (child && view.retreat?.options) || ways.filter((way) => way.shares).map((way) => way.at);
    const far = ways.filter((way) => !way.shares).map((way) => way.at);
    const origin = planner.via.at(-1) ?? child?.at;
    board.marks.reach(origin && ways.length ? [origin, ...near] : near, far);
    board.marks.choose(child?.at ?? null);
    board.marks.hint(null);
    board.marks.route(
      child?.at && draft && end
        ? {
            hexes: [child.at, ...draft.path],
            label: draft.cost ? String(draft.cost) : "",
            stops: planner.via,
            ghost: { art: artOf(view, { ...child, at: end }), className: dressOf(child.id) },
          }
        : null,
    );

    const turn = view.result ? "over" : view.to_move === view.you ? "yours" : "theirs";
    Object.assign(root.dataset, { turn, busy: playing ? "playing" : this.#sending ? "sending" : "" });
    if (!playing) root.dataset.version = String(view.version);
    hud.showChosen(child?.id ?? null);
    hud.enable({
      confirm: mayAct && !!draft,
      waypoint: mayAct && planner.canPin,
      back: mayAct && (view.retreat ? !!draft : !!child),
      "end-turn": mayAct && !view.retreat,
    });
    part(root, "end-turn").classList.toggle("primary", mayAct && !view.retreat && !this.#hasPoints);
    // The announcer tells a whole playback afterwards, so its captions are not read out.
    part(root, "spoken-advice").ariaLive = playing ? "off" : "polite";
    part(root, "skip").hidden = !playing;
    if (playing) part(root, "result").hidden = true;
    part(root, "halt-option").hidden = !child || !draft || draft.path.length < 2;
    Object.assign(part(root, "halt"), { checked: planner.halt });
    if (playing) return;

    board.marks.shade(draft?.sight ?? view.sight);
    const { text, warns } = this.#note;
    const [headline, hint] = adviceFor(view, planner);
    hud.say(text && !warns ? [headline, text] : [headline, hint], planner.refusal || (warns ? text : ""));
  }

  get #hasPoints() {
    return this.view.children.some(({ can_move }) => can_move);
  }

  /**
   * @param {Action} action @param {number} version That of the view on which the player decided.
   * @param {boolean} unasked Being overtaken, as by another tab, then needs no word.
   */
  async send(action, version = this.view.version, unasked = false) {
    if (this.#sending) return;
    this.#sending = true;
    this.note("");
    try {
      await this.game.act(action, version);
    } catch (error) {
      if (error instanceof ApiError && OVERTAKEN.includes(error.code)) {
        if (!unasked) this.note("The match had moved on, so nothing was done twice. This is how it stands now.");
        await this.game.refresh().catch((failure) => this.note(reasonFor(failure)));
      } else this.note(reasonFor(error));
    } finally {
      this.#sending = false;
      this.#draw();
    }
  }

  confirm() {
    const { action } = this.planner;
    if (action && this.mayAct) this.send(action);
  }

  async endTurn() {
    const { version, children } = this.view;
    const most = Math.max(...children.map((child) => (child.can_move && child.points_left) || 0));
    const unsent = this.planner.draft ? " The move that you have planned is not sent." : "";
    const text = `A child can still spend ${count(most, "point")}, and unused points are lost.${unsent}`;
    if (!this.#hasPoints || (await ask({ title: "End your turn?", text, yes: "End turn", no: "Keep playing" }))) {
      this.send({ type: "end_turn" }, version);
    }
  }

  /** @param {View} view */
  async #endIdleTurn(view) {
    await pause(prefersStillness() ? IDLE_MS / 2 : IDLE_MS);
    if (this.game.view.version === view.version) this.send({ type: "end_turn" }, view.version, true);
  }

  /** @param {string} id */
  async offerBonus(id) {
    const { version, shop, command_points, you } = this.view;
    const offer = shop.find((bonus) => bonus.id === id);
    if (!offer) return;
    const { name, effect } = bonusOf(id);
    const earning = offer.refusal?.code === "not_enough_command_points" ? " Doubles and snatches earn them." : "";
    const wanted = await ask({
      title: name,
      text: offer.refusal ? effect : `${effect} You have ${count(command_points[you], "command point")}.`,
      picture: `bonus-${id}`,
      refusal: offer.refusal ? offer.refusal.message + earning : "",
      yes: `Buy for ${offer.cost}`,
      no: "Not now",
    });
    if (wanted) this.send({ type: "bonus", bonus: id }, version);
  }
}

/** The whole field if it can be read at that size, or else the player's own children. @param {Camera} camera @param {View} view */
function frameTeam(camera, view) {
  camera.fit();
  if (camera.zoom >= 0.72) return;
  const team = view.children.flatMap(({ id, at }) => (at && sideOf(id) === view.you ? [at] : []));
  if (!team.length) team.push(view.field.flags[view.you]);
  camera.frameHexes(team, { least: READABLE_ZOOM, most: camera.width < 600 ? 0.66 : 0.9, margin: 60 });
  if (!team.some((at) => camera.shows(at))) camera.frameHexes([team[0]], { most: camera.zoom });
}
