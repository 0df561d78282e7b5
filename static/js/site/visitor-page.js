/** What runs on every page when nobody is logged in: nothing of the last player stays on the device. */

import { dropSubscription, showOnDevice } from "../shared/app.js";

// A page about an outage does not know who is logged in.
if ("knowsReader" in document.body.dataset) Promise.allSettled([showOnDevice(0, []), dropSubscription()]);
