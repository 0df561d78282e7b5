import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import { hmacSha256, sha256 } from "../../../static/js/learn/sha256.js";

test("both agree with Node's own, for every length across two block boundaries", () => {
  for (let length = 0; length < 200; length++) {
    const bytes = Array.from({ length }, (_, i) => (i * 37 + length) % 256);
    const buffer = Buffer.from(bytes);
    assert.deepEqual(sha256(bytes), [...createHash("sha256").update(buffer).digest()]);
    assert.deepEqual(hmacSha256(bytes, bytes), [...createHmac("sha256", buffer).update(buffer).digest()]);
  }
});
