/** One match's routes in the HTTP API. */

/** @import {GameEvent, View} from "../game/types.js" */

import { sendToApi } from "../shared/login.js";

export class MatchApi {
  /** @param {string} id @param {string | null} side Named where the player holds both. */
  constructor(id, side) {
    this.id = id;
    this.side = side;
  }

  /** @param {string} path */
  withSide(path) {
    return this.side ? `${path}${path.includes("?") ? "&" : "?"}side=${this.side}` : path;
  }

  /** @template T @param {string} method @param {string} route @param {object} [body] @returns {Promise<T>} */
  request(method, route, body, keepalive = false) {
    return sendToApi(method, this.withSide(`/matches/${this.id}${route}`), body, keepalive);
  }

  /** @returns {Promise<View>} */
  view() {
    return this.request("GET", "");
  }

  /** @param {number} after @returns {Promise<GameEvent[]>} */
  async events(after) {
    return (await this.request("GET", `/events?after=${after}`)).items;
  }
}
