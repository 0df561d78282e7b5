/** The graph of a review: one side's chance rises from the bottom, and each big swing has the mark of its cause. */

import { html, svg } from "../shared/dom.js";

export class ChanceGraph {
  #now = html("i", { class: "now" });

  /**
   * @param {HTMLElement} element
   * @param {{place: number, chance: number, cause: string | null}[]} points Places are from 0 to 1, left to right.
   * @param {(place: number) => void} onChoose
   */
  constructor(element, points, onChoose) {
    const line = points.map(({ place, chance }) => `${100 * place} ${100 * (1 - chance)}`).join("L");
    const shapes = [
      svg("path", { class: "area", d: `M0 100L${line}L100 100z` }),
      svg("path", { class: "even", d: "M0 50H100" }),
      svg("path", { class: "line", d: `M${line}` }),
    ];
    const marks = points.flatMap(({ place, chance, cause }, i) => {
      if (!cause) return [];
      const [mark, next] = [html("i", { class: `by-${cause}` }), points[i + 1]];
      mark.style.left = `${50 * (place + next.place)}%`;
      mark.style.bottom = `${50 * (chance + next.chance)}%`;
      return [mark];
    });
    element.append(svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...shapes), this.#now, ...marks);

    /** @param {PointerEvent} event */
    function choose(event) {
      const { left, width } = element.getBoundingClientRect();
      if (event.buttons) onChoose((event.clientX - left) / width);
    }
    element.addEventListener("pointerdown", choose);
    element.addEventListener("pointermove", choose);
  }

  /** @param {number} place */
  point(place) {
    this.#now.style.left = `${100 * place}%`;
  }
}
