/** @import { CrowdProgress, CrowdResult } from "../../../api/types.js" */
/** @import { Phrase } from "../../lib/i18n.js" */
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";

/** @type {Record<string, Phrase>} */
const PROMISES = {
  no_oversell: "No oversell",
  no_undersell: "No undersell",
  accepted_is_kept: "Each win is one order",
  limits_hold: "Limits hold",
  money_matches: "Money matches",
  answers_are_true: "Answers are true",
  overload_is_refused: "Each refusal says when to retry",
  line_is_fair: "The line is fair",
  no_buyer_slows_the_rest: "No one buyer can slow the rest",
  only_what_is_on_the_shelf: "Only what is on the shelf sells",
  requests_succeed: "Every order could be paid",
  in_time: "No payer was too late",
};

/** @param {{ told: CrowdProgress["told"], result: CrowdResult }} props */
export function Verdicts({ told: { won }, result: { orders, paid, verdicts } }) {
  const untested = verdicts.filter(({ tested }) => !tested).map(({ promise }) => t(PROMISES[promise]));
  /** @param {string} promise */
  const keptFor = (promise) =>
    promise === "accepted_is_kept" && won > orders
      ? t("except {lost} that the wipe took", { lost: won - orders })
      : t("kept");
  return html`<section class="panel">
    <h2>${t("The checker's verdict")}</h2>
    <p>
      ${t("Told that they won: {won}. Orders in MySQL: {orders}. Paid: {paid}.", { won, orders, paid })}${" "}
      ${won > orders && verdicts.every(({ breaches }) => breaches.length === 0) && t("The other wins were not yet stored when Redis was wiped, and were lost with it. Their units were sold again.")}
    </p>
    <ul class="promises">
      ${verdicts
        .filter(({ tested }) => tested)
        .map(
          ({ promise, breaches }) =>
            html`<li class="verdict ${breaches.length ? "bad" : "good"}">
              <span class="spread"
                ><strong>${t(PROMISES[promise])}</strong>${" "}<span
                  >${breaches.length ? t("broken") : keptFor(promise)}</span
                ></span
              >
              ${breaches.map((breach) => html`<code>${breach}</code>`)}
            </li>`,
        )}
    </ul>
    <small>${t("This crowd does not test: {promises}.", { promises: untested.join(" · ") })}</small>
  </section>`;
}
