// The browser restores the place on a page too early after Back, before the page has its data and so its height.
// So each step in the history gets an id, and its place is restored here.

const GIVE_UP_MILLIS = 3000;

/** @type {Map<number, number>} */
const placesByStep = new Map();

let stopRestoring = () => {};

history.scrollRestoration = "manual";
addEventListener("scroll", () => history.state?.step && placesByStep.set(history.state.step, scrollY));

/**
 * Call it when a step of the history is drawn. A step that the user has seen gets its old place.
 * @param {boolean} isNewPage if so, a new step begins at the top
 */
export function restoreScroll(isNewPage) {
  stopRestoring();
  const place = placesByStep.get(history.state?.step);
  if (!history.state?.step) history.replaceState({ step: Math.random() }, "");
  if (!place) return void (isNewPage && scrollTo(0, 0));

  const growth = new ResizeObserver(() => {
    scrollTo(0, place);
    if (scrollY >= place - 1) stopRestoring();
  });
  const timer = setTimeout(() => stopRestoring(), GIVE_UP_MILLIS);
  stopRestoring = () => {
    growth.disconnect();
    clearTimeout(timer);
  };
  growth.observe(document.body);
}
