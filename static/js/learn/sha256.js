/** SHA-256 and its HMAC. Browsers offer their own only over https, and a site on a home network has none. */

const BLOCK = 64;

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}

/** The first 32 bits after the point. @param {number} root */
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const FIRST_STATE = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUND_KEYS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {number} word @param {number} bits */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {number[]} state @param {DataView} block */
function compress(state, block) {
  const words = Array.from({ length: 16 }, (_, i) => block.getInt32(4 * i));
  for (let i = 16; i < 64; i++) {
    const [early, late] = [words[i - 15], words[i - 2]];
    const mixed =
      (turn(early, 7) ^ turn(early, 18) ^ (early >>> 3)) + (turn(late, 17) ^ turn(late, 19) ^ (late >>> 10));
    words[i] = (words[i - 16] + words[i - 7] + mixed) | 0;
  }
  const last = words.reduce(([a, b, c, d, e, f, g, h], word, i) => {
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_KEYS[i] + word;
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }, state);
  return state.map((word, i) => (word + last[i]) | 0);
}

/** @param {number[]} bytes @returns {number[]} */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  padded.set([...bytes, 0x80]);
  new DataView(padded.buffer).setBigUint64(padded.length - 8, BigInt(8 * bytes.length));
  let state = FIRST_STATE;
  for (let start = 0; start < padded.length; start += BLOCK) {
    state = compress(state, new DataView(padded.buffer, start, BLOCK));
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255));
}

/** @param {number[]} key @param {number[]} message */
export function hmacSha256(key, message) {
  const short = key.length > BLOCK ? sha256(key) : key;
  /** @param {number} pad */
  const masked = (pad) => Array.from({ length: BLOCK }, (_, i) => (short[i] ?? 0) ^ pad);
  return sha256([...masked(0x5c), ...sha256([...masked(0x36), ...message])]);
}
