// The shop can answer between the two clicks of a double click. The second would then buy again, agree to a new price
// unseen, or press whatever has taken the button's place. So once a quick series of clicks has had an answer, the rest
// of it is dropped. Until then every click counts, because people hammer "Buy now" before a sale opens.

let series = { answered: false };

document.addEventListener(
  "click",
  (event) => {
    if (event.detail <= 1) series = { answered: false };
    if (!series.answered) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/**
 * Does what the latest click asked for. However that ends, its series of clicks is over.
 * @param {() => Promise<unknown>} work
 */
export async function oncePerSeries(work) {
  const asking = series;
  try {
    await work();
  } finally {
    asking.answered = true;
  }
}
