/** What runs on every page of a logged-in player. The board has it in its own script. */

import { watchLiveMatches } from "../shared/live-matches.js";
import { watchNotices } from "../shared/notices.js";
import { renewPush } from "../shared/push.js";
import { offerPush } from "../shared/push-offer.js";

watchLiveMatches();
watchNotices();
renewPush();
const place = document.querySelector('[data-part="push-offer"]');
if (place) offerPush(place, "notice button-row");
