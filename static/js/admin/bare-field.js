// Draws a live match's field with nobody on it, which is all that the page has been sent.

import { Board } from "../field/board.js";

const element = document.getElementById("bare-field");
const picture = JSON.parse(document.getElementById("bare-field-data")?.textContent ?? "null");

if (element && picture) new Board(element, { ...picture, you: null, children: [] }, { still: true });
