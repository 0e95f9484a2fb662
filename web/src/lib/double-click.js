// The shop can answer between the two clicks of a double click. The second would then buy again, or press whatever has
// taken the button's place. So once a quick series of clicks has had its way, the rest of it is dropped. Until then
// every click counts, because people hammer "Buy now" as a sale opens.

let series = { satisfied: false };

document.addEventListener(
  "click",
  (event) => {
    if (event.detail <= 1) series = { satisfied: false };
    if (!series.satisfied) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/**
 * Does what the latest click asked for. If that succeeds, its series of clicks is over.
 * @param {() => Promise<unknown>} work
 */
export async function oncePerSeries(work) {
  const asking = series;
  await work();
  asking.satisfied = true;
}
