/**
 * The shapes of the API's answers: see docs/api.md. This module has no code and is never loaded.
 *
 * @typedef {[number, number]} Hex
 * @typedef {"red" | "blue"} Side
 * @typedef {{code: string, message: string}} Refusal
 * @typedef {{rows: string[], flags: Record<Side, Hex>, posts: Record<Side, Hex[]>}} Field
 * @typedef {{name: string, hair: string, skin: string, hat: string | null}} Outfit
 * @typedef {{name: string, shown_name?: string, team: string[], outfits?: Outfit[], computer?: string | null, profile?: string | null,
 *   deleted?: boolean, suspended?: boolean, guest?: boolean, bot?: boolean, rating_change?: number | null}} Player
 * @typedef {{seconds: number | null, deadline: string | null, paused: boolean, gift_seconds: number,
 *   increment?: number | null, banks?: Record<Side, number> | null, calls_off_at?: string | null}} Clock
 * @typedef {{id: string, cost: number, refusal: Refusal | null}} Offer
 * @typedef {{name: string, description: string, icon: string}} BonusWords
 * @typedef {{turn_limit: number}} Rules
 * @typedef {{winner: Side | null, reason: string}} Result
 * @typedef {{type: string} & Record<string, unknown>} Action
 * @typedef {{n: number, side: Side, text: string, at: string}} ChatLine
 * @typedef {{n: number, turn: number, type: string, side: Side | null, seconds?: number}} Remark
 * @typedef {"server" | "clock" | "orders"} Actor Who acted in a player's place.
 * @typedef {{at: Hex, cost: number, from: Hex, shares: boolean}} Way
 * @typedef {{costs: string[], ends: Hex[], points: number, shared_points: number}} Reach
 * @typedef {Hex | "flag"} Place A hex, or the enemy's flag and then home.
 * @typedef {{child: string, to: Place, via?: Hex[]}} Goal
 * @typedef {{goals: Goal[], stop: string, stopped: string | null, stopped_in_turn: number}} Orders
 */

/**
 * @typedef {object} Child
 * @property {string} id
 * @property {Hex | null} at
 * @property {"free" | "caught" | "out"} state
 * @property {boolean} carrying
 * @property {number} [recovers_on]
 * @property {number} [points_left]
 * @property {boolean} [can_move]
 */

/**
 * As much of a view as a board needs to draw it.
 * @typedef {object} Picture
 * @property {Field} field
 * @property {Side | null} you `null` with the fog lifted.
 * @property {boolean} [onlooker] The reader looks through the fog of `you`, but is not that player.
 * @property {Child[]} children
 * @property {number} [zone_radius] No zones are drawn without it.
 * @property {string[]} [sight] No shade is drawn without it.
 * @property {number} [turn]
 * @property {Result | null} [result]
 * @property {boolean} [annulled]
 * @property {boolean} [rated]
 * @property {boolean | null} [counts]
 * @property {boolean} [same_device]
 * @property {Record<Side, Player>} [players]
 * @property {Record<Side, boolean>} [stolen]
 * @property {Record<Side, {id: string, last_turn: number}[]>} [bonuses]
 * @property {Rules} [rules]
 * @property {Record<string, BonusWords>} [bonus_words] Only under rules of version 2.
 */

/**
 * @typedef {object} Position
 * @property {string} id
 * @property {Side} you
 * @property {{hat: string, name: string}[]} [earned]
 * @property {string | null} [scorer]
 * @property {number} version
 * @property {Side} to_move
 * @property {[number, number]} dice
 * @property {number} points
 * @property {{child: string, options: Hex[]} | null} retreat
 * @property {Record<Side, number>} command_points
 * @property {Offer[]} shop
 * @property {boolean} idle
 * @property {Record<string, Reach | {refusal: Refusal}>} reach
 * @property {Goal | null} [goal]
 * @property {Orders | null} [orders]
 * @property {string | null} [next_nudge]
 * @property {Clock} [clock]
 * @property {boolean} [aids]
 * @property {boolean} [practice]
 * @property {string[] | null} [phrases]
 * @property {Side | null} [draw_offer]
 * @property {string | null} [rematch]
 * @property {Side | null} [rematch_offer]
 * @property {Remark[]} [remarks]
 *
 * @typedef {Required<Omit<Picture, "bonus_words">> & Picture & Position} View
 */

/**
 * @typedef {object} Plan
 * @property {string} child
 * @property {Hex[]} path
 * @property {Hex[]} [rest] The way to a goal that is left for later turns, which costs `to_go`.
 * @property {number} [to_go]
 * @property {number} cost
 * @property {number} points_left
 * @property {boolean} shares
 * @property {Refusal | null} refusal
 * @property {string[]} sight
 * @property {Danger | null} [danger]
 * @property {Odds} [odds] That the next throw pays for a walk which is planned ahead.
 */

/**
 * @typedef {{throws: number, out_of: number}} Odds
 * @typedef {{odds: Odds, seen: string[], unseen: string[]}} Danger
 * @typedef {{hexes: string[], count: number, anywhere: boolean, may_carry: boolean}} Whereabouts Where an enemy may be.
 * @typedef {{side: Side, child: string | null, distance: number, exact: boolean, now: boolean, odds: Odds}} Thief
 * @typedef {{pins: Hex[]}} OwnMarks
 *
 * @typedef {object} Facts What the fog aids tell of one moment.
 * @property {number} version
 * @property {Record<string, Whereabouts>} enemies
 * @property {string[]} sight
 * @property {Hex[]} doubtful_bushes
 * @property {Thief[]} thieves
 * @property {{at: Hex, danger: Danger | null}[]} retreats
 */

/**
 * @typedef {{n: number, turn: number} & (
 *   | {type: "start", children: {id: string, at: Hex}[]}
 *   | {type: "throw", side: Side, dice: [number, number], points: number, double: boolean,
 *      lucky_luke: boolean, rapid_runner: boolean}
 *   | {type: "step", child: string, at: Hex, actor?: Actor}
 *   | {type: "halted", child: string, rest: Hex[], actor?: Actor}
 *   | {type: "seen", child: string, at: Hex, carrying: boolean}
 *   | {type: "lost", child: string}
 *   | {type: "catch", side: Side, by: string, child: string, at: Hex, recovers_on: number}
 *   | {type: "retreat", child: string, at: Hex, blocked: Hex | null, actor?: Actor}
 *   | {type: "tag", side: Side, by: string, child: string, at: Hex}
 *   | {type: "flag_home", flag: Side}
 *   | {type: "snatch", side: Side, child: string | null}
 *   | {type: "bonus", side: Side, bonus: string, cost: number, last_turn: number | null}
 *   | {type: "expired", side: Side, bonus: string}
 *   | {type: "handed", side: Side, by: string | null, child: string | null}
 *   | {type: "revealed", side: Side, child: string, at: Hex}
 *   | {type: "recovered", child: string}
 *   | {type: "returned", child: string, at: Hex | null}
 *   | {type: "end_turn", side: Side, actor?: Actor}
 *   | {type: "over", winner: Side | null, reason: string}
 * )} GameEvent
 */

/**
 * How a table reaches its match. A call that is refused rejects with an `ApiError`.
 * @typedef {object} Transport
 * @property {() => Promise<View>} view
 * @property {(after: number) => Promise<GameEvent[]>} events
 * @property {(version: number, action: Action) => Promise<View>} act
 * @property {(child: string, via: Hex[], to?: Place) => Promise<Plan>} plan
 * @property {(turn: number | null, version: number) => Promise<Facts & OwnMarks>} [aids] Now, or after an earlier turn.
 * @property {(at: Hex, pinned: boolean) => Promise<OwnMarks>} [pin]
 * @property {(goal: Goal | null) => Promise<View>} [keepGoal]
 */

export {};
