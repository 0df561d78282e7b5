/** One match's routes in the HTTP API. */

/** @import {Action, GameEvent, Hex, Plan, View} from "./types.js" */

const PATIENCE_MS = 15000;

export class ApiError extends Error {
  /** @param {{code: string, message: string}} refusal `code` is "offline" when no answer came. */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** What to tell the player. Anything but a refusal is a bug, and is thrown on. @param {unknown} error */
export function reasonFor(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}

export class MatchApi {
  /** How far the server's clock is ahead of this device's, in ms. */
  clockSkew = 0;

  /** @param {string} id @param {string} csrfToken */
  constructor(id, csrfToken) {
    this.id = id;
    this.csrfToken = csrfToken;
  }

  /** @template T @param {string} method @param {string} route @param {object} [body] @returns {Promise<T>} */
  async request(method, route, body, keepalive = false) {
    // Logging in again in another tab changes the token, and the cookie has the new one.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? this.csrfToken;
    const sentAt = Date.now();
    const response = await fetch(`/api/v1/matches/${this.id}${route}`, {
      method,
      keepalive,
      cache: "no-store",
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (!response || !answer || (!response.ok && !answer.code)) {
      throw new ApiError({ code: "offline", message: "The site did not answer. Please try again in a moment." });
    }
    if (!response.ok) throw new ApiError(answer);
    const skew = Date.parse(response.headers.get("Date") ?? "") - Date.now();
    // The header counts whole seconds, so a small difference means nothing.
    if (Date.now() - sentAt < 1000) this.clockSkew = Math.abs(skew) > 2500 ? skew : 0;
    return answer;
  }

  /** @returns {Promise<View>} */
  view() {
    return this.request("GET", "");
  }

  /** @param {number} after @returns {Promise<GameEvent[]>} */
  async events(after) {
    return (await this.request("GET", `/events?after=${after}`)).items;
  }

  /** @param {number} version @param {Action} action @returns {Promise<View>} */
  act(version, action) {
    return this.request("POST", "/actions", { version, action });
  }

  /** @param {string} child @param {Hex[]} via @returns {Promise<Plan>} */
  plan(child, via) {
    return this.request("POST", "/plan", { child, via });
  }
}
