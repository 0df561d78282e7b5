/** A board that can be played on, with all that surrounds it, in the markup of games/board/table.html. */

/** @import {Camera} from "../field/camera.js" */
/** @import {Display} from "../game/playback-queue.js" */
/** @import {Action, GameEvent, Transport, View} from "../game/types.js" */

import { Board } from "../field/board.js";
import { showEdgeArrows } from "../field/edge-arrows.js";
import { pause } from "../field/playback.js";
import { SmallMap } from "../field/small-map.js";
import { adviceFor } from "../game/advice.js";
import { Aids } from "../game/aids.js";
import { announcementsFor } from "../game/announcements.js";
import { Game } from "../game/game.js";
import { pointsWorthKeeping } from "../game/leftovers.js";
import { Planner } from "../game/planner.js";
import { PlaybackQueue } from "../game/playback-queue.js";
import { lastEnemyTurn, sceneAfter } from "../game/scene.js";
import { StatusMessage } from "../game/status-message.js";
import { refusalOf } from "../shared/api-error.js";
import { html, part, prefersReducedMotion, setText } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { Controls } from "./controls.js";
import { frameChild, frameTeam, INSETS, returnToTeam } from "./framing.js";
import { Goals } from "./goals.js";
import { Hud } from "./hud.js";
import { LookBack } from "./look-back.js";
import { Panel } from "./panel.js";
import { Portraits } from "./portraits.js";
import { endTurn, offerBonus } from "./questions.js";
import { ResultCard } from "./result-card.js";
import { showEvents } from "./show-events.js";
import { showPlan } from "./show-plan.js";
import { showStakes } from "./stakes.js";
import { Thinking } from "./thinking.js";

const MATCH_MOVED_ON = ["stale", "not_your_turn", "match_over"];
const MOVED_ON = gettext("The match had moved on, so nothing was done twice. This is how it stands now.");
/** Events that keep the turn open, because the player must see them and may want to react. */
const SURPRISES = ["halted", "seen", "catch", "tag", "snatch"];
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
   * @param {boolean} [match.showsResult] Whether the end of the match brings up a card.
   * @param {(camera: Camera) => void} [match.frame] What to show at first; the player's children by default.
   */
  constructor(root, { view, events, transport, watched = 0, showsResult = true, frame }) {
    super();
    this.root = root;
    this.showsResult = showsResult;
    this.game = new Game(transport, view, events);
    this.game.addEventListener("rewound", () => location.reload());
    this.status = new StatusMessage(this.game);
    this.planner = new Planner(transport, view);
    this.aids = new Aids(transport);
    this.lookBack = new LookBack(this);
    this.thinking = new Thinking(this);
    this.goals = new Goals(this);
    this.playback = new PlaybackQueue(this.game, watched, {
      isHidden: () => document.hidden,
      play: (next, played, signal) => {
        this.lookBack.turn = null;
        this.#draw();
        // The position that follows does not depend on the playback, so the match can go on after an error in it.
        return showEvents(this, next, played, signal).catch(reportError);
      },
      settle: (all, fresh, isNew) => this.#settle(all, fresh, isNew),
    });
    this.hud = new Hud(root, view, (id) => offerBonus(this, id));
    this.hud.show(view);
    this.resultCard = new ResultCard(root);
    this.portraits = new Portraits(root, view, (id) => this.controls.jumpTo(id));
    this.panel = new Panel(root, (hexes) => this.board.point(hexes));
    this.board = new Board(part(root, "board"), view, {
      frame: frame ?? ((camera) => frameTeam(camera, view)),
      insets: INSETS,
    });
    this.smallMap = new SmallMap(part(root, "small-map"), this.board);
    showEdgeArrows(part(root, "arrows"), this.board, (at) => this.controls.aimAt(at));
    this.showStanding();
    part(root, "look-back").hidden = !this.aids.areOn;
    this.controls = new Controls(this);

    this.planner.addEventListener("change", () => this.#draw());
    for (const source of [this.status, this.aids])
      source.addEventListener("change", () => this.playing || this.#draw());
    this.game.addEventListener("change", () => this.playback.catchUp());
    document.addEventListener("visibilitychange", () => this.playback.catchUp());
    // Start after the constructor returns, so that its caller can listen for the first "shown".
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

  /** Whether the board shows the present of a running match, with nothing being sent or played. */
  get #isReady() {
    const { result, players, you } = this.view;
    return !this.playing && !this.sending && !this.lookBack.turn && !result && !players[you].suspended;
  }

  get mayAct() {
    return this.#isReady && this.view.to_move === this.view.you;
  }

  /** Whether the player may set a goal for his next turn, during the opponent's. */
  get plansAhead() {
    const { to_move, you, same_device } = this.view;
    return this.#isReady && to_move !== you && this.goals.areKept && !same_device;
  }

  /** Puts the present on the board, or else the turn that is looked back on. */
  showMoment() {
    const { board, view } = this;
    const events = this.game.events.slice(0, view.version);
    board.show(
      view,
      reportingErrors(() => sceneAfter(view.you, events)),
    );
    reportingErrors(() => this.panel.show(view, events, board.scene));
    this.hud.show(view);
    this.lookBack.show();
    this.#draw();
  }

  /** The portraits and the stakes. With `soFar` they follow the board, so that a playback's end is not given away. */
  showStanding(soFar = false) {
    const { children, stolen } = this.board.scene;
    const view = soFar ? { ...this.view, children: Object.values(children), stolen } : this.view;
    const thieves = this.thinking.facts?.thieves ?? [];
    this.portraits.show(view, thieves.find(({ side }) => side !== view.you)?.child);
    showStakes(part(this.root, "news"), view, thieves, async (words, thiefOf) => {
      if (thiefOf) await this.thinking.findThief(thiefOf);
      this.status.say(words);
    });
  }

  /** Shows the position after a playback. @type {Display["settle"]} */
  #settle(events, fresh, isNew) {
    const { board, planner, view } = this;
    const last = events.at(-1);
    if (isNew) this.lookBack.turn = null;
    this.showMoment();
    this.hud.showAnnouncements(announcementsFor(view, events));
    if (this.showsResult) this.resultCard.show(view);
    this.hud.enable({ again: lastEnemyTurn(view.you, events).length > 0 });
    if (isNew) {
      planner.reset(view, last?.type === "halted" ? last : undefined);
      this.controls.followChosen();
      board.marks.point([]);
    }
    if (isNew || (fresh.length && !this.thinking.facts)) this.thinking.refresh();
    this.dispatchEvent(new Event("shown"));
    // A bulletin may just have taken some of the field's height.
    board.measure();
    if (fresh.length) this.#announce(view, fresh);
    if (this.mayAct && fresh.some(({ type }) => type === "throw")) returnToTeam(board.camera, view);
    if (isNew && last?.type === "halted") {
      frameChild(board.camera, view, last.child, events.findLast((event) => event.type === "seen")?.at);
    }
    if (isNew && view.idle) this.#endIdleTurn(view);
  }

  /** Tells a screen reader what has just been played. @param {View} view @param {GameEvent[]} fresh */
  #announce(view, fresh) {
    const lines = this.panel.story.filter(({ n }) => n >= fresh[0].n).map(({ text }) => html("p", {}, text));
    part(this.root, "announcer").replaceChildren(...lines);
    if (view.result?.winner === view.you && !view.annulled) this.resultCard.celebrate();
  }

  /** Draws the plan, the advice and the buttons. */
  #draw() {
    const { board, planner, view, hud, status, root, mayAct, playing, lookBack, thinking, aids } = this;
    const mayPlan = mayAct || this.plansAhead;
    const { draft } = planner;
    const child = showPlan(this);
    const turn = view.result ? "over" : view.to_move === view.you ? "yours" : "theirs";
    Object.assign(root.dataset, { turn, busy: playing ? "playing" : this.sending ? "sending" : "" });
    if (!playing) root.dataset.version = String(view.version);
    root.classList.toggle("looks-back", !!lookBack.turn);
    this.portraits.showChosen([child?.id, aids.watched]);
    thinking.draw();
    hud.enable({
      confirm: mayAct && !!draft,
      waypoint: mayPlan && planner.canPin,
      "look-back": lookBack.canGoBack,
      earlier: lookBack.canGoBack,
      later: !!lookBack.turn,
      back: mayPlan && (view.retreat ? !!draft : !!child),
      "end-turn": mayAct && !view.retreat,
    });
    setText(part(root, "confirm"), this.#runsOn ? gettext("Run on") : gettext("Confirm"));
    const hasPoints = pointsWorthKeeping(view) > 0 || !!draft;
    part(root, "end-turn").classList.toggle("primary", mayAct && !view.retreat && !hasPoints);
    // The announcer tells a whole playback afterwards, so its captions are not read out.
    part(root, "spoken-advice").ariaLive = playing ? "off" : "polite";
    part(root, "skip").hidden = !playing;
    if (playing) part(root, "result").hidden = true;
    part(root, "halt-option").hidden = !child || !mayAct || !draft || draft.path.length < 2 || this.#runsOn;
    Object.assign(part(root, "halt"), { checked: planner.halt });
    this.dispatchEvent(new Event("drawn"));
    if (playing) return;

    this.showStanding(!!lookBack.turn);
    this.panel.showDeductions(thinking.lines);
    // A goal is offered unasked, so it must not take away what the children see now.
    const sight = (!planner.goal && draft?.sight) || view.sight;
    board.marks.shade(lookBack.turn ? (thinking.facts ?? board.marks).sight : sight);
    const [headline, hint] = lookBack.turn ? lookBack.advice : adviceFor(view, planner, thinking.facts, this.#runsOn);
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
      // The site trims a goal as the child walks, so it must have the goal first.
      if (action.type === "move") await this.goals.beforeMoving();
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

  /** Whether the planned move takes the whole turn, on the way to a goal. */
  get #runsOn() {
    return this.planner.runsOn && this.goals.areKept && this.view.to_move === this.view.you;
  }

  confirm() {
    const { action } = this.planner;
    if (action && this.mayAct) this.#runsOn ? this.finishTurn() : this.send(action);
  }

  /** Sends the planned move and ends the turn. Resolves to whether it is over, with nothing left to look at. */
  async finishTurn() {
    const { game, planner, status } = this;
    const { turn, version } = this.view;
    const goesOn = () => game.view.turn === turn && !game.view.result;
    // With no move planned, `endTurn` asks first, so that a second tap which lands on the next match gives no turn away.
    if (!(await (planner.action ? this.send(planner.action) : endTurn(this)))) return false;
    if (game.events.slice(version).some((event) => event.turn === turn && SURPRISES.includes(event.type))) {
      if (goesOn()) status.say(gettext("Something happened, so your turn was not ended."));
      return false;
    }
    if (goesOn() && !(await this.send({ type: "end_turn" }, game.view.version))) return false;
    status.clear();
    return !game.view.result;
  }

  /** @param {View} view */
  async #endIdleTurn({ version }) {
    await pause(prefersReducedMotion() ? IDLE_MS / 2 : IDLE_MS);
    while (this.game.view.version === version && this.root.isConnected) {
      await this.send({ type: "end_turn" }, version, true);
      await pause(IDLE_RETRY_MS);
    }
  }
}

/** Reports an error and goes on, since an event that cannot be read must not stop the match. @template T @param {() => T} work */
function reportingErrors(work) {
  try {
    return work();
  } catch (error) {
    reportError(error);
  }
}
