/** Turns this browser's push on and off, on the page of notices. */

import { onPress, part, setText } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { pushTrouble, renewPush, turnPushOff, turnPushOn, whyNoPush } from "../shared/push.js";

const state = part(document, "push-state");

/** @param {boolean} isOn */
async function show(isOn) {
  const obstacle = await whyNoPush();
  const words = isOn
    ? gettext("Push is on. It ends when you log out here.")
    : gettext("Push is off. With it, this device tells you of your turn while the site is closed.");
  setText(state, obstacle || words);
  part(document, "push-on").hidden = isOn || !!obstacle;
  for (const name of ["push-test", "push-off"]) part(document, name).hidden = !isOn;
}

/** @param {unknown} error */
const explain = (error) => setText(state, pushTrouble(error));

setText(state, gettext("Asking this browser…"));
onPress(part(document, "push-on"), () => turnPushOn().then(show, explain));
onPress(part(document, "push-off"), () => turnPushOff().then(() => show(false), explain));
renewPush().then(show);
