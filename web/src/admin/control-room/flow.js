/** @import { Audit, CrowdProgress, Traffic } from "../../../api/types.js" */
/** @import { Phrase } from "../../lib/i18n.js" */
import { count } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { totalOf } from "./traffic.js";

/** @typedef {[part: string, name: string, figure: number | undefined, caption: string]} Part */

/**
 * The parts that a purchase passes through, with what each holds or does just now.
 * @param {{ traffic?: Traffic, lastTraffic?: Traffic, audit?: Audit, told?: CrowdProgress["told"], storedPerSecond?: number, broken: Record<string, Phrase> }} props
 *   `broken` says what is wrong with each part that is; `lastTraffic` is also there while `traffic` cannot be read
 */
export function Flow({ traffic, lastTraffic, audit, told, storedPerSecond, broken }) {
  const answers = traffic?.seconds.at(-1)?.answers;
  const requests = answers && totalOf(answers);
  /** @type {Part[]} */
  const parts = [
    ["gateway", t("Gateway"), requests, t("requests a second")],
    ["seckill", t("Seckill service"), answers && (answers.reserved ?? 0), t("wins a second")],
    ["redis", "Redis", lastTraffic?.queued, traffic ? t("units in the backlog") : t("last known")],
    ["order", t("Order service"), storedPerSecond, t("units stored a second")],
    ["mysql", "MySQL", lastTraffic?.stored, traffic ? t("units in orders") : t("last known")],
    ["provider", t("Payment provider"), audit?.paid, t("units paid")],
  ];
  if (told) parts.unshift(["crowd", t("The crowd"), told.won, t("told that they won")]);
  // Redis divides the flow in two: buying goes on as far as Redis, whether or not orders are being stored.
  const lastToBuy = parts.findIndex(([part]) => part === "redis");
  const isBroken = (/** @type {number} */ i) => parts[i]?.[0] in broken;
  const flowsInto = (/** @type {number} */ i) =>
    !isBroken(i) && !isBroken(i - 1) && Boolean(i <= lastToBuy ? requests : storedPerSecond);
  return html`<section class="panel" aria-label=${t("The way of a purchase")}>
    <ol class="flow">
      ${parts.map(
        ([part, name, figure, caption], i) =>
          html`<li data-part=${part} class="${isBroken(i) ? "down" : ""} ${flowsInto(i) ? "flowing" : ""}">
            <span>${name}</span>
            <b>${figure === undefined ? "–" : count(figure)}</b>
            <small>${isBroken(i) ? t(broken[part]) : caption}</small>
          </li>`,
      )}
    </ol>
    ${told && html`<small>${t("Told to try again: {tryAgain} times. Sent to the line: {inLine}.", { tryAgain: told.tryAgain, inLine: told.inLine })}</small>`}
  </section>`;
}
