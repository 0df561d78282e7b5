/** Requests that are answered in JSON, and the ways in which they fail. */

import { correctTime } from "./server-time.js";

const PATIENCE_MS = 15000;
const NO_ANSWER = { code: "offline", message: "The site did not answer. Please try again in a moment." };
const TOO_MANY = { code: "rate_limited", message: "That was too much at once. Please wait a minute, and try again." };

/** Fires "answered" at each request that succeeds. */
const site = new EventTarget();

export class ApiError extends Error {
  /**
   * @param {{code: string, message: string}} refusal `code` is "offline" when no answer came.
   * @param {number} [waitSeconds] How long a rate limit lasts.
   */
  constructor({ code, message }, waitSeconds = 60) {
    super(message);
    this.code = code;
    this.waitSeconds = waitSeconds;
  }

  /** Whether the site is in trouble, or out of reach. What was asked may then have been done all the same. */
  get isOutage() {
    return this.code === "offline" || this.code === "unavailable";
  }

  /** For taking a warning down. It is never called for a refusal that would be given again. @param {() => void} then */
  whenOver(then) {
    if (this.code === "rate_limited") setTimeout(then, this.waitSeconds * 1000);
    else if (this.isOutage || this.code === "unauthorized") site.addEventListener("answered", then, { once: true });
  }
}

/** Anything but a refusal is a bug, and is thrown on. @param {unknown} error */
export function refusalOf(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/** @template T @param {string} url @param {RequestInit} request @returns {Promise<T>} */
export async function fetchJson(url, request) {
  const [sentAt, signal] = [performance.now(), AbortSignal.timeout(PATIENCE_MS)];
  const response = await fetch(url, { ...request, cache: "no-store", signal }).catch(() => null);
  if (!response) throw new ApiError(NO_ANSWER);
  const answer = await response.json().catch(() => null);
  if (!response.ok || !answer) {
    const unexplained = response.status === 429 ? TOO_MANY : NO_ANSWER;
    throw new ApiError(answer?.code ? answer : unexplained, Number(response.headers.get("Retry-After")) || undefined);
  }
  correctTime(response, sentAt);
  site.dispatchEvent(new Event("answered"));
  return answer;
}
