/** Small views and events, as the API would send them. */

export const child = (id, at, more = {}) => ({ id, at, state: "free", carrying: false, ...more });

/** Red to move with 7 points, on an open field of 6 by 6. */
export function viewOf(changes = {}) {
  const ready = { can_move: true, points_left: 7 };
  return {
    you: "red",
    to_move: "red",
    turn: 1,
    version: 0,
    result: null,
    retreat: null,
    idle: false,
    stolen: { red: false, blue: false },
    rules: { turn_limit: 200 },
    field: { rows: Array(6).fill("......"), flags: { red: [0, 0], blue: [3, 5] } },
    players: {
      red: { name: "ada", team: ["girl", "boy", "girl"], outfits: ["Mina", "Leo", "Zoe"].map((name) => ({ name })) },
      blue: { name: "ben", team: ["boy", "boy", "girl"], outfits: ["Max", "Tom", "Sara"].map((name) => ({ name })) },
    },
    children: [child("red1", [1, 1], ready), child("red2", [0, 2], ready), child("blue1", [3, 1])],
    reach: {},
    ...changes,
  };
}

/** Numbers the events, and starts a new turn at each throw but the first. */
export function numbered(...events) {
  let throws = 0;
  return events.map((event, i) => {
    if (event.type === "throw") throws++;
    return { n: i + 1, turn: Math.max(1, throws), ...event };
  });
}

export const start = { type: "start", children: [{ id: "red1", at: [1, 1] }] };
export const thrown = (side) => ({ type: "throw", side, dice: [4, 3], points: 7 });
export const ended = (side, actor) => ({ type: "end_turn", side, actor });
export const step = (id, at) => ({ type: "step", child: id, at });
export const seen = (id, at) => ({ type: "seen", child: id, at, carrying: false });

/** Lets every promise that can settle do so. */
export const settled = () => new Promise(setImmediate);
