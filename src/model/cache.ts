/**
 * What Prowlens keeps in the cache. `PROWLENS_CACHE_DIR` may hold other things too, so nothing else is ever deleted.
 */
export const CACHE_FOLDERS = { index: "index", unpacked: "unpacked" };
