/** A board that can be played on, with all that surrounds it, in the markup of games/board/table.html. */

/** @import {Camera} from "../field/camera.js" */
/** @import {Display} from "../game/playback-queue.js" */
/** @import {Action, GameEvent, Transport, View} from "../game/types.js" */

import { Board } from "../field/board.js";
import { pause } from "../field/playback.js";
import { adviceFor } from "../game/advice.js";
import { announcementsFor } from "../game/announcements.js";
import { Game } from "../game/game.js";
import { Planner } from "../game/planner.js";
import { PlaybackQueue } from "../game/playback-queue.js";
import { lastEnemyTurn, sceneAfter } from "../game/scene.js";
import { StatusMessage } from "../game/status-message.js";
import { refusalOf } from "../shared/api-error.js";
import { html, part, prefersStillness } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { Controls } from "./controls.js";
import { frameTeam, returnToTeam } from "./framing.js";
import { Hud } from "./hud.js";
import { Panel } from "./panel.js";
import { offerBonus } from "./questions.js";
import { showEvents } from "./show-events.js";
import { showPlan } from "./show-plan.js";

const MATCH_MOVED_ON = ["stale", "not_your_turn", "match_over"];
const MOVED_ON = gettext("The match had moved on, so nothing was done twice. This is how it stands now.");
/** Long enough to read that the turn is about to end. */
const IDLE_MS = 700;
const IDLE_RETRY_MS = 3000;

/** Fires "shown" each time that the playback is over and `view` is on the board, and "drawn" with the buttons. */
export class Table extends EventTarget {
  /** The action that awaits its answer. @type {Action | null} */
  sending = null;
  /** Resolves once the last action has its answer, to whether it was taken. @type {Promise<unknown>} */
  sent = Promise.resolve();

  /**
   * @param {HTMLElement} root
   * @param {object} match
   * @param {View} match.view @param {GameEvent[]} match.events @param {Transport} match.transport
   * @param {number} [match.watched] How many events the player has seen before. The rest are played first.
   * @param {boolean} [match.endsIdleTurns] Whether a turn with nothing left to do is ended automatically.
   * @param {boolean} [match.showsResult] Whether the end of the match brings up a card.
   * @param {(camera: Camera) => void} [match.frame] What to show at first; the player's children by default.
   */
  constructor(root, { view, events, transport, watched = 0, endsIdleTurns = true, showsResult = true, frame }) {
    super();
    this.root = root;
    this.endsIdleTurns = endsIdleTurns;
    this.showsResult = showsResult;
    this.game = new Game(transport, view, events);
    this.status = new StatusMessage(this.game);
    this.planner = new Planner(transport, view);
    this.playback = new PlaybackQueue(this.game, watched, {
      isHidden: () => document.hidden,
      play: (next, played, signal) => {
        this.#draw();
        // The position that follows does not depend on the playback, so the match can go on after an error in it.
        return showEvents(this, next, played, signal).catch(reportError);
      },
      settle: (all, fresh, isNew) => this.#settle(all, fresh, isNew),
    });
    this.hud = new Hud(root, view, { child: (id) => this.controls.jumpTo(id), bonus: (id) => offerBonus(this, id) });
    this.hud.show(view);
    this.panel = new Panel(root, (hexes) => this.board.point(hexes));
    this.board = new Board(part(root, "board"), view, { frame: frame ?? ((camera) => frameTeam(camera, view)) });
    this.controls = new Controls(this);

    this.planner.addEventListener("change", () => this.#draw());
    this.status.addEventListener("change", () => this.playing || this.#draw());
    this.game.addEventListener("change", () => this.playback.catchUp());
    document.addEventListener("visibilitychange", () => this.playback.catchUp());
    // Later, so that whoever made the table can listen for the first "shown".
    queueMicrotask(() => this.playback.catchUp());
  }

  /** What is on the board. `game.view` is ahead of it during a playback. @returns {View} */
  get view() {
    return this.playback.view;
  }

  /** @returns {boolean} */
  get playing() {
    return this.playback.playing;
  }

  get mayAct() {
    return !this.playing && !this.sending && !this.view.result && this.view.to_move === this.view.you;
  }

  /** Shows the position after a playback. @type {Display["settle"]} */
  #settle(events, fresh, isNew) {
    const { board, planner, view } = this;
    const memories = despiteErrors(() => sceneAfter(view.you, events));
    board.show(view, memories);
    despiteErrors(() => this.panel.show(view, events, board.scene));
    this.hud.show(view);
    this.hud.showAnnouncements(announcementsFor(view, events));
    if (this.showsResult) this.hud.showResult(view);
    this.hud.enable({ again: lastEnemyTurn(view.you, events).length > 0 });
    if (isNew) {
      const last = events.at(-1);
      planner.reset(view, last?.type === "halted" ? last : undefined);
      this.controls.followChosen();
      board.marks.point([]);
    }
    this.#draw();
    this.dispatchEvent(new Event("shown"));
    if (fresh.length) this.#announce(view, fresh);
    if (this.mayAct && fresh.some(({ type }) => type === "throw")) returnToTeam(board.camera, view);
    if (isNew && view.idle && this.endsIdleTurns) this.#endIdleTurn(view);
  }

  /** Tells a screen reader what has just been played. @param {View} view @param {GameEvent[]} fresh */
  #announce(view, fresh) {
    const lines = this.panel.story.filter(({ n }) => n >= fresh[0].n).map(({ text }) => html("p", {}, text));
    part(this.root, "announcer").replaceChildren(...lines);
    if (view.result?.winner === view.you && !view.annulled) this.hud.celebrate();
  }

  /** Draws the plan, the advice and the buttons. */
  #draw() {
    const { board, planner, view, hud, status, root, mayAct, playing } = this;
    const { draft } = planner;
    const child = showPlan(this);
    const turn = view.result ? "over" : view.to_move === view.you ? "yours" : "theirs";
    Object.assign(root.dataset, { turn, busy: playing ? "playing" : this.sending ? "sending" : "" });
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
    this.dispatchEvent(new Event("drawn"));
    if (playing) return;

    board.marks.shade(draft?.sight ?? view.sight);
    const [headline, hint] = adviceFor(view, planner);
    hud.say([headline, status.hint || hint], planner.refusal || status.warning);
  }

  /**
   * @param {Action} action @param {number} version That of the view on which the player decided.
   * @param {boolean} automatic The player did not ask for it, so he is not told if another tab was first.
   */
  send(action, version = this.view.version, automatic = false) {
    if (!this.sending) this.sent = this.#send(action, version, automatic).catch(reportError);
    return this.sent;
  }

  /** @param {Action} action @param {number} version @param {boolean} automatic */
  async #send(action, version, automatic) {
    const { game, status } = this;
    this.sending = action;
    if (!automatic) status.clear();
    try {
      await game.act(action, version);
      const { to_move, you, result } = game.view;
      const ranOut = to_move !== you && action.type !== "end_turn" && !result;
      if (ranOut) status.say(gettext("Nothing was left to do, so your turn ended."));
      return true;
    } catch (error) {
      if (MATCH_MOVED_ON.includes(refusalOf(error).code)) {
        await game.refresh().then(
          () => automatic || status.say(MOVED_ON, true),
          (failure) => status.explain(failure),
        );
      } else status.explain(error);
      return false;
    } finally {
      this.sending = null;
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

/** Reports an error and goes on, since an event that cannot be read must not stop the match. @template T @param {() => T} work */
function despiteErrors(work) {
  try {
    return work();
  } catch (error) {
    reportError(error);
  }
}
