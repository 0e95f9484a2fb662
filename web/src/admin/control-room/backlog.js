/** @import { Traffic } from "../../../api/types.js" */
/** @import { Mark } from "./chart.js" */
import { useMemo, useRef } from "preact/hooks";
import { now } from "../../lib/clock.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { ChartPanel } from "./chart.js";
import { COLOURS } from "./palette.js";

/** @typedef {{ at: number, queued: number, stored: number }} Sample `at` is in seconds since the epoch */

const MAX_SAMPLES = 180;
const QUIET_SAMPLES = 10;
const LONGEST_STEP_SECONDS = 4;

/**
 * The backlog at each reading since the page was opened. It stops once nothing moves, so that the chart can be studied.
 * @param {Traffic | undefined} traffic
 */
export function useBacklog(traffic) {
  const samples = useRef(/** @type {Sample[]} */ ([]));
  return useMemo(() => {
    if (!traffic) return samples.current;
    const { queued, stored } = traffic;
    const latest = samples.current.slice(-QUIET_SAMPLES);
    const isQuiet = latest.length === QUIET_SAMPLES && latest.every((it) => it.queued === 0 && it.stored === stored);
    if (queued > 0 || !isQuiet)
      samples.current = [...samples.current, { at: now() / 1000, queued, stored }].slice(-MAX_SAMPLES);
    return samples.current;
  }, [traffic]);
}

/** @param {Sample[]} samples */
export function storedPerSecond(samples) {
  const [before, last] = samples.slice(-2);
  return last && Math.max(0, Math.round((last.stored - before.stored) / Math.max(1, last.at - before.at)));
}

/** @param {{ samples: Sample[], marks: Mark[] }} props */
export function BacklogChart({ samples, marks }) {
  // While the shop could not be read, the lines have a gap.
  const points = samples.flatMap((sample, i) =>
    sample.at - samples[i - 1]?.at > LONGEST_STEP_SECONDS
      ? [{ at: sample.at - 1, queued: null, stored: null }, sample]
      : [sample],
  );
  return html`<${ChartPanel}
    title=${t("Units in Redis's backlog, and in MySQL")}
    kind="half"
    times=${points.map(({ at }) => at)}
    marks=${marks}
    series=${[
      { label: t("Backlog in Redis"), colour: COLOURS.violet, values: points.map(({ queued }) => queued) },
      { label: t("Stored in MySQL"), colour: COLOURS.green, values: points.map(({ stored }) => stored) },
    ]}
  />`;
}
