/** Stand-ins for the few parts of a browser that the sockets and the notepad touch. */

/** Returns the list of every socket that is opened from now on. Timers wait for `t.mock.timers.tick`. */
export function fakeSockets(t) {
  const [sockets, window] = [[], new EventTarget()];
  t.mock.timers.enable({ apis: ["setTimeout"] });
  globalThis.document = Object.assign(new EventTarget(), { hidden: false });
  globalThis.addEventListener = window.addEventListener.bind(window);
  globalThis.dispatchEvent = window.dispatchEvent.bind(window);
  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 0;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text));
    }
    close() {
      this.readyState = 3;
      this.onclose?.();
    }
    open() {
      this.readyState = 1;
      this.onopen();
    }
    receive(frame) {
      this.onmessage?.({ data: JSON.stringify(frame) });
    }
  };
  return sockets;
}

/** An empty `localStorage`, whose items are its own properties, as in a browser. */
export function fakeStorage() {
  globalThis.localStorage = new (class {
    getItem(key) {
      return this[key] ?? null;
    }
    setItem(key, value) {
      this[key] = value;
    }
    removeItem(key) {
      delete this[key];
    }
  })();
}
