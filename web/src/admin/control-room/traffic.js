/** @import { Audit, Traffic } from "../../../api/types.js" */
/** @import { Series } from "./chart.js" */
import { count } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { Chart } from "./chart.js";
import { ANSWERS, COLOURS } from "./palette.js";

/** @param {Traffic["answers"]} answers */
export const totalOf = (answers) =>
  Object.values(answers).reduce((/** @type {number} */ sum, number = 0) => sum + number, 0);

/** @param {number | null | undefined} value */
export const millis = (value) => (typeof value === "number" ? `${count(Number(value.toPrecision(2)))} ms` : "–");

/** @param {{ traffic: Traffic }} props */
export function Charts({ traffic: { seconds } }) {
  const times = seconds.map((second) => Date.parse(second.at) / 1000);
  // An answer that nobody got draws no line, not one along the axis.
  const happened = (/** @type {string} */ answer) => seconds.some((second) => second.answers[answer]);
  const answers = ANSWERS.map(([answer, label, colour]) => ({
    label: t(label),
    colour,
    values: seconds.map((second) => second.answers[answer] ?? (happened(answer) ? 0 : null)),
  }));
  const latency = [
    { label: "p99", colour: COLOURS.coral, values: seconds.map((second) => second.p99Millis ?? null) },
    { label: "p50", colour: COLOURS.blue, values: seconds.map((second) => second.p50Millis ?? null) },
  ];
  /** @type {(title: string, series: Series[], kind: string) => unknown} */
  const panel = (title, series, kind) =>
    html`<section class="panel ${kind}">
      <h2>${title}</h2>
      <${Chart} title=${title} times=${times} series=${series} />
      <p class="legend">
        ${series.map(({ label, colour }) => html`<span style=${{ "--colour": colour }}>${label}</span>`)}
      </p>
    </section>`;
  return [panel(t("Requests a second"), answers, "wide"), panel(t("Latency at the gateway, in ms"), latency, "slim")];
}

/** @param {{ traffic: Traffic, audit: Audit }} props */
export function Funnel({ traffic: { answers }, audit }) {
  const ordered = audit.unpaid + audit.paid + audit.gone + audit.released;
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
    [t("Reserved"), audit.queued + ordered, COLOURS.green],
    [t("Ordered"), ordered, COLOURS.green],
    [t("Paid"), audit.paid, COLOURS.green],
  ];
  const longest = Math.max(1, ...steps.map(([, number = 0]) => number));
  return html`<section class="panel wide">
    <div class="spread">
      <h2>${t("How far they got")}</h2>
      <small
        >${t("Requests: {requests}. From Reserved on, in units.", { requests: forgotten ? t("not known") : requests })}</small
      >
    </div>
    <dl class="funnel">
      ${steps.map(
        ([label, number, colour]) =>
          html`<div style=${{ "--colour": colour, "--share": (number ?? 0) / longest }}>
            <dt>${label}</dt>
            <dd>${number === undefined && forgotten ? "–" : count(number ?? 0)}</dd>
          </div>`,
      )}
    </dl>
  </section>`;
}
