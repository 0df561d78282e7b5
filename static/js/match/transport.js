/** How a table reaches its match: over the socket, and over HTTP for whatever the socket has not brought. */

/** @import {MatchApi} from "./api.js" */
/** @import {MatchSocket} from "./match-socket.js" */
/** @import {Transport, View} from "../game/types.js" */

import { WAS_SUSPENDED } from "../shared/login.js";

/** @param {MatchApi} api @param {MatchSocket} socket @param {boolean} hasAids @returns {Transport} */
export function transportOf(api, socket, hasAids) {
  /** @template T @param {string} route @param {object} body @returns {Promise<T>} */
  const saveMark = (route, body) => api.request("PUT", route, body, true).finally(() => socket.marksChanged());
  /** @type {Pick<Transport, "aids" | "pin" | "keepWalk">} */
  const aidRoutes = {
    aids: async (turn, version) =>
      turn ? api.request("GET", `/aids?turn=${turn}`) : ((await socket.aidsOf(version)) ?? api.request("GET", "/aids")),
    pin: (at, pinned) => saveMark("/pin", { at, pinned }),
    keepWalk: (walk) => saveMark("/next-walk", walk),
  };
  return {
    view: () => api.view(),
    events: async (after) => socket.eventsAfter(after) ?? api.events(after),
    plan: async (child, via) =>
      (await socket.ask("plan", { child, via })) ?? api.request("POST", "/plan", { child, via, aids: hasAids }),
    async act(version, action) {
      const body = { version, action, end_if_idle: true };
      /** @type {{view: View} | null} */
      const done = await socket.ask("action", body);
      // Sending again after a dropped socket is safe: if the first got through, the second is stale.
      return done?.view ?? api.request("POST", "/actions", body);
    },
    ...(hasAids && !WAS_SUSPENDED && aidRoutes),
  };
}
