/** How a table reaches its match: over the socket, and over HTTP for whatever the socket has not brought. */

/** @import {MatchApi} from "./api.js" */
/** @import {MatchSocket} from "./match-socket.js" */
/** @import {Transport, View} from "../game/types.js" */

import { WAS_SUSPENDED } from "../shared/login.js";

/** @param {MatchApi} api @param {MatchSocket} socket @param {boolean} hasAids @returns {Transport} */
export function transportOf(api, socket, hasAids) {
  /** @type {Pick<Transport, "aids" | "pin">} */
  const aidRoutes = {
    aids: async (turn, version) =>
      turn ? api.request("GET", `/aids?turn=${turn}`) : ((await socket.aidsOf(version)) ?? api.request("GET", "/aids")),
    pin: (at, pinned) => api.request("PUT", "/pin", { at, pinned }, true).finally(() => socket.marksChanged()),
  };
  return {
    view: () => api.view(),
    events: async (after) => socket.eventsAfter(after) ?? api.events(after),
    plan: async (child, via, to) =>
      (await socket.ask("plan", { child, via, to })) ?? api.request("POST", "/plan", { child, via, to, aids: hasAids }),
    keepGoal: (goal) => api.request(goal ? "PUT" : "DELETE", "/goal", goal ?? undefined, true),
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
