/** A board that can be played on, with all that surrounds it, in the markup of games/board/table.html. */

/** @import {Camera} from "../field/camera.js" */
/** @import {Action, GameEvent, Hex, Transport, View} from "../game/types.js" */

import { Board } from "../field/board.js";
import { READABLE_ZOOM } from "../field/camera.js";
import { pause } from "../field/playback.js";
import { adviceFor } from "../game/advice.js";
import { Game } from "../game/game.js";
import { centre } from "../game/hex.js";
import { Notice } from "../game/notice.js";
import { Planner } from "../game/planner.js";
import { actedUpTo, lastEnemyTurn, sceneAfter, sideOf } from "../game/scene.js";
import { tidingsOf } from "../game/tidings.js";
import { html, part, prefersStillness } from "../shared/dom.js";
import { refusalOf } from "../shared/http.js";
import { Controls } from "./controls.js";
import { Hud } from "./hud.js";
import { Panel } from "./panel.js";
import { offerBonus } from "./questions.js";
import { showEvents, showPlan } from "./showing.js";

const OVERTAKEN = ["stale", "not_your_turn", "match_over"];
const MOVED_ON = "The match had moved on, so nothing was done twice. This is how it stands now.";
/** Long enough to read that the turn is about to end. */
const IDLE_MS = 700;
const IDLE_RETRY_MS = 3000;

/** Fires "shown" each time that the playback is over and `view` is on the board. */
export class Table extends EventTarget {
  /** @type {AbortController | null} */
  #playback = null;
  #opened = false;
  #sending = false;
  /** Resolves once the last action has its answer. @type {Promise<unknown>} */
  sent = Promise.resolve();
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
    this.notice = new Notice(this.game);
    this.planner = new Planner(transport, view);
    this.#watched = Math.min(view.version, Math.max(watched, actedUpTo(view.you, this.game.events)));
    this.hud = new Hud(root, view, { child: (id) => this.controls.jumpTo(id), bonus: (id) => offerBonus(this, id) });
    this.hud.show(view);
    this.panel = new Panel(root, (hexes) => this.board.point(hexes));
    this.board = new Board(part(root, "board"), view, { frame: frame ?? ((camera) => frameTeam(camera, view)) });
    this.controls = new Controls(this);

    this.planner.addEventListener("change", () => this.#draw());
    this.notice.addEventListener("change", () => this.playing || this.#draw());
    this.game.addEventListener("change", () => this.#catchUp());
    document.addEventListener("visibilitychange", () => this.#catchUp());
    // Later, so that whoever made the table can listen for the first "shown".
    queueMicrotask(() => this.#catchUp());
  }

  get playing() {
    return this.#playback !== null;
  }

  get mayAct() {
    return !this.playing && !this.#sending && !this.view.result && this.view.to_move === this.view.you;
  }

  skip() {
    this.#playback?.abort();
  }

  /** Plays whatever is new, but not to an empty chair: a hidden tab waits until it is looked at. */
  async #catchUp() {
    if (this.playing || (document.hidden && this.game.view.version > this.#watched)) return;
    const { view, events } = this.game;
    const fresh = events.slice(this.#watched);
    if (fresh.length) await this.#play(view, fresh);
    const moved = !this.#opened || fresh.length > 0;
    this.#opened = true;
    this.#watched = view.version;
    this.#settle(view, events, moved);
    if (fresh.length) this.#announce(view, fresh);
    if (this.mayAct && fresh.some(({ type }) => type === "throw")) this.#showTeam();
    if (this.game.view !== view) this.#catchUp();
    if (moved && view.idle && this.endsIdleTurns) this.#endIdleTurn(view);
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
    this.#playback = new AbortController();
    this.#draw();
    // The position that follows does not depend on the playback, so the match can go on without it.
    await showEvents(this, view, events, this.#playback.signal).catch(reportError);
    this.#playback = null;
  }

  /** @param {View} view @param {GameEvent[]} events @param {boolean} moved Whether the position is a new one. */
  #settle(view, events, moved) {
    const { board, planner } = this;
    this.view = view;
    const memories = despiteErrors(() => sceneAfter(view.you, events));
    board.show(view, memories);
    despiteErrors(() => this.panel.show(view, events, board.scene));
    this.hud.show(view);
    this.hud.showTidings(tidingsOf(view, events));
    if (this.showsResult) this.hud.showResult(view);
    this.hud.enable({ again: lastEnemyTurn(view.you, events).length > 0 });
    if (moved) {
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
    if (view.result?.winner === view.you && !view.annulled) this.hud.celebrate();
  }

  /** Draws the plan, the advice and the buttons. */
  #draw() {
    const { board, planner, view, hud, notice, root, mayAct, playing } = this;
    const { draft } = planner;
    const child = showPlan(this);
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
    const hasPoints = view.children.some(({ can_move }) => can_move);
    part(root, "end-turn").classList.toggle("primary", mayAct && !view.retreat && !hasPoints);
    // The announcer tells a whole playback afterwards, so its captions are not read out.
    part(root, "spoken-advice").ariaLive = playing ? "off" : "polite";
    part(root, "skip").hidden = !playing;
    if (playing) part(root, "result").hidden = true;
    part(root, "halt-option").hidden = !child || !draft || draft.path.length < 2;
    Object.assign(part(root, "halt"), { checked: planner.halt });
    if (playing) return;

    board.marks.shade(draft?.sight ?? view.sight);
    const [headline, hint] = adviceFor(view, planner);
    hud.say([headline, notice.hint || hint], planner.refusal || notice.warning);
  }

  /**
   * @param {Action} action @param {number} version That of the view on which the player decided.
   * @param {boolean} unasked Being overtaken, as by another tab, then needs no word.
   */
  send(action, version = this.view.version, unasked = false) {
    if (!this.#sending) this.sent = this.#send(action, version, unasked).catch(reportError);
    return this.sent;
  }

  /** @param {Action} action @param {number} version @param {boolean} unasked */
  async #send(action, version, unasked) {
    const { game, notice } = this;
    this.#sending = true;
    if (!unasked) notice.clear();
    try {
      await game.act(action, version);
      const { to_move, you, result } = game.view;
      const ranOut = to_move !== you && action.type !== "end_turn" && !result;
      if (ranOut) notice.say("Nothing was left to do, so your turn ended.");
    } catch (error) {
      if (!OVERTAKEN.includes(refusalOf(error).code)) return notice.explain(error);
      await game.refresh().then(
        () => unasked || notice.say(MOVED_ON, true),
        (failure) => notice.explain(failure),
      );
    } finally {
      this.#sending = false;
      this.#draw();
    }
  }

  confirm() {
    const { action } = this.planner;
    if (action && this.mayAct) this.send(action);
  }

  /** @param {View} view */
  async #endIdleTurn({ version }) {
    await pause(prefersStillness() ? IDLE_MS / 2 : IDLE_MS);
    while (this.game.view.version === version && this.root.isConnected) {
      await this.send({ type: "end_turn" }, version, true);
      await pause(IDLE_RETRY_MS);
    }
  }
}

/** For what is made from the events: one that cannot be read must not stop the match. @template T @param {() => T} work */
function despiteErrors(work) {
  try {
    return work();
  } catch (error) {
    reportError(error);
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
