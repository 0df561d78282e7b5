/**
 * Copies trees and bushes out of the sprite sheet, and joins those of a row into a few long paths. With a <use> for
 * each, a large field has some ten thousand nodes, which the browser goes through again on every frame of a pan.
 */

import { svg } from "../shared/dom.js";
import { linkTo } from "./sprites.js";

/** The plain paths of a picture. @param {string} link @returns {Element[]} */
function pathsOf(link) {
  return [...document.querySelectorAll(`path${link}, ${link} :is(path, use)`)].flatMap((part) =>
    part.tagName === "path" ? part : pathsOf(part.getAttribute("href") ?? ""),
  );
}

/** @param {{kind: string, row: number, x: number, y: number}[]} spots From the back row to the front. */
export function plantAll(spots) {
  const kinds = new Set(spots.map(({ kind }) => kind));
  const parts = new Map([...kinds].map((kind) => [kind, pathsOf(linkTo(kind))]));
  /** For each row, the places of each part. @type {Map<Element, string[]>[]} */
  const rows = [];
  for (const { kind, row, x, y } of spots) {
    rows[row] ??= new Map();
    const place = `M${x} ${y}`;
    for (const part of parts.get(kind) ?? []) rows[row].get(part)?.push(place) ?? rows[row].set(part, [place]);
  }
  const group = svg("g", { class: "plants" });
  for (const [part, places] of rows.flatMap((row) => [...row])) {
    const path = document.importNode(part);
    path.removeAttribute("id");
    path.setAttribute("d", [...places, ""].join(part.getAttribute("d") ?? ""));
    group.append(path);
  }
  return group;
}
