/** What runs on every page of a logged-in player. The board has it in its own script. */

import { watchLiveMatches } from "./live-matches.js";

watchLiveMatches();
