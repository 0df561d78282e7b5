/** What is hidden or cut off on a board, in words. tests/browser/test_board_fit.py runs it in the page. */
async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const table = document.querySelector(".match-table");
  const all = (selector) =>
    [...table.querySelectorAll(selector)].filter((one) => one.checkVisibility({ visibilityProperty: true }));
  const box = (one) => one.getBoundingClientRect();
  const meet = (a, b, slack) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > slack &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > slack;
  const faults = [];
  const stage = box(table.querySelector(".stage"));
  const pieces =
    table.dataset.turn === "over" ? [] : all(".piece.child, .piece.flag").filter((piece) => meet(box(piece), stage, 0));
  for (const piece of pieces) {
    const [drawn, edges] = [box(piece), {}];
    for (const [edge, pick] of [
      ["left", Math.max],
      ["top", Math.max],
      ["right", Math.min],
      ["bottom", Math.min],
    ])
      edges[edge] = pick(drawn[edge], stage[edge]);
    for (const card of all(".bulletin, .greeting, .advice > div, .onward, .result"))
      if (meet(edges, box(card), 6)) faults.push(`${piece.dataset.piece} is under ${card.className || "the advice"}`);
  }
  const page = {
    left: 0,
    top: -scrollY,
    right: document.documentElement.clientWidth,
    bottom: document.documentElement.scrollHeight,
  };
  const [walker, lines] = [document.createTreeWalker(table, NodeFilter.SHOW_TEXT), []];
  const shown = new Set(all("*"));
  while (walker.nextNode()) {
    const [text, parent] = [walker.currentNode, walker.currentNode.parentElement];
    const isIconOnly = parent.matches(".short > span") && !parent.clientWidth;
    if (!text.data.trim() || !shown.has(parent) || isIconOnly || parent.closest(".visually-hidden, .board, .panel"))
      continue;
    const range = new Range();
    range.selectNode(text);
    const frames = [page];
    for (let outer = parent; outer !== table; outer = outer.parentElement)
      if (getComputedStyle(outer).overflow !== "visible" || outer.matches(".button, .bulletin, .pill"))
        frames.push(box(outer));
    for (const line of range.getClientRects()) {
      // A line's box is taller than its letters.
      const inset = line.height / 5;
      const ink = { left: line.left, right: line.right, top: line.top + inset, bottom: line.bottom - inset };
      if (
        frames.some(
          (f) => ink.left < f.left - 1 || ink.right > f.right + 1 || ink.top < f.top - 1 || ink.bottom > f.bottom + 1,
        )
      )
        faults.push(`"${text.data}" is cut`);
      for (const [other, words] of lines)
        if (words !== text && meet(ink, other, 2)) faults.push(`"${text.data}" runs into "${words.data}"`);
      lines.push([ink, text]);
    }
  }
  for (const one of all(".winners, .result > .tool"))
    if (box(one).top < stage.top) faults.push(`${one.className} is cut`);
  return lines.length > 15 ? faults : ["hardly any text was found"];
};
