// The shop's time. A buyer's own clock may be minutes out, so it is used only until a reply has the shop's time.

/** @type {number | undefined} The shop's time less performance.now(). */
let offset;

export function now() {
  return offset === undefined ? Date.now() : performance.now() + offset;
}

/**
 * The shop read its clock somewhere between the request and the reply. The earliest time that fits every reading is
 * kept, so that a countdown never ends before the sale opens.
 * @param {string} serverTime
 * @param {number} sentAt by performance.now()
 */
export function observe(serverTime, sentAt) {
  const least = Date.parse(serverTime) - performance.now();
  const most = Date.parse(serverTime) + 1 - sentAt;
  offset = offset === undefined || offset < least || offset > most ? least : offset;
}

/**
 * False until the shop has told its time, because the buyer's own clock may be fast.
 * @param {string} instant
 */
export const hasPassed = (instant) => offset !== undefined && now() >= Date.parse(instant);
