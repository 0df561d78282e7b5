/** The ways in which a request fails. It has no DOM. */

/** Fires "answered" at each request that succeeds. */
export const requests = new EventTarget();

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

  /** Whether the site is down or out of reach. The request may have been carried out even so. */
  get isOutage() {
    return this.code === "offline" || this.code === "unavailable";
  }

  /** Calls back when the cause has passed, which never happens for a refusal by the rules. @param {() => void} then */
  whenOver(then) {
    if (this.code === "rate_limited") setTimeout(then, this.waitSeconds * 1000);
    else if (this.isOutage || this.code === "unauthorized") requests.addEventListener("answered", then, { once: true });
  }
}

/** Returns an `ApiError`. Any other error is a bug, and is thrown again. @param {unknown} error */
export function refusalOf(error) {
  if (error instanceof ApiError) return error;
  throw error;
}
