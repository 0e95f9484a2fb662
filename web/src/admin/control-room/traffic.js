/** @import { Audit, Traffic } from "../../../api/types.js" */
/** @import { Mark } from "./chart.js" */
import { count } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { ChartPanel } from "./chart.js";
import { ANSWERS, COLOURS } from "./palette.js";

/** @param {Traffic["answers"]} answers */
export const totalOf = (answers) =>
  Object.values(answers).reduce((/** @type {number} */ sum, number = 0) => sum + number, 0);

/** @param {number | null | undefined} value */
export const millis = (value) => (typeof value === "number" ? `${count(Number(value.toPrecision(2)))} ms` : "–");

/** @param {Traffic["seconds"]} seconds */
const timesOf = (seconds) => seconds.map((second) => Date.parse(second.at) / 1000);

/** @param {{ traffic: Traffic, marks: Mark[] }} props */
export function RequestsChart({ traffic: { seconds }, marks }) {
  // An answer that nobody got draws no line, not one along the axis.
  const happened = (/** @type {string} */ answer) => seconds.some((second) => second.answers[answer]);
  const answers = ANSWERS.map(([answer, label, colour]) => ({
    label: t(label),
    colour,
    values: seconds.map((second) => second.answers[answer] ?? (happened(answer) ? 0 : null)),
  }));
  return html`<${ChartPanel}
    title=${t("Requests a second")}
    kind="half"
    times=${timesOf(seconds)}
    series=${answers}
    marks=${marks}
  />`;
}

/** @param {{ traffic: Traffic, marks: Mark[] }} props */
export function LatencyChart({ traffic: { seconds }, marks }) {
  const latency = [
    { label: "p99", colour: COLOURS.coral, values: seconds.map((second) => second.p99Millis ?? null) },
    { label: "p50", colour: COLOURS.blue, values: seconds.map((second) => second.p50Millis ?? null) },
  ];
  return html`<${ChartPanel}
    title=${t("Latency at the gateway, in ms")}
    kind=""
    times=${timesOf(seconds)}
    series=${latency}
    marks=${marks}
  />`;
}

/** @param {{ traffic: Traffic, audit?: Audit, isOld: boolean }} props without an audit, the orders are those that Redis has been told of */
export function Funnel({ traffic: { answers, queued, stored }, audit, isOld }) {
  const ordered = audit ? audit.unpaid + audit.paid + audit.gone + audit.released : stored;
  // Redis counts the requests, and forgets them after a month or when it loses its data. MySQL still has the orders.
  const requests = totalOf(answers);
  const forgotten = requests === 0 && ordered > 0;
  /** @type {[string, number | undefined, string][]} */
  const steps = [
    [t("Stopped by the limiter"), answers.rate_limited, COLOURS.grey],
    [t("Answered at the gateway"), answers.sold_out_at_gateway, COLOURS.blue],
    [t("Refused by Redis"), answers.refused, COLOURS.amber],
    [t("Unavailable"), answers.unavailable, COLOURS.coral],
    [t("Joined the line"), answers.waiting, COLOURS.violet],
    [t("Accepted"), answers.reserved, COLOURS.green],
    [t("Reserved"), (audit?.queued ?? queued) + ordered, COLOURS.green],
    [t("Ordered"), ordered, COLOURS.green],
    [t("Paid"), audit?.paid, COLOURS.green],
  ];
  const longest = Math.max(1, ...steps.map(([, number = 0]) => number));
  return html`<section class="panel wide">
    <div class="spread">
      <h2>${t("How far they got")} ${isOld && html`<small>${t("last known")}</small>`}</h2>
      <small
        >${t("Requests: {requests}. From Reserved on, in units.", { requests: forgotten ? t("not known") : requests })}</small
      >
    </div>
    <dl class="funnel">
      ${steps.map(
        ([label, number, colour], i) =>
          html`<div style=${{ "--colour": colour, "--share": (number ?? 0) / longest }}>
            <dt>${label}</dt>
            <dd>${number === undefined && (forgotten || i === steps.length - 1) ? "–" : count(number ?? 0)}</dd>
          </div>`,
      )}
    </dl>
  </section>`;
}
