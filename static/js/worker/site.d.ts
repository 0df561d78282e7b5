/** Set by /service-worker.js, which then loads the worker. */
declare const SITE: { name: string; icon: string; badge: string; offlinePage: string };
