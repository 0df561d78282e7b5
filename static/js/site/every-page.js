/** What runs on every page of a logged-in player. The board has it in its own script. */

import { watchLiveMatches } from "../shared/live-matches.js";

watchLiveMatches();
