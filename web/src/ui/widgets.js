/** @import { ComponentChildren } from "preact" */
/** @import { Paged, Resource } from "../lib/hooks.js" */
import { useLayoutEffect, useState } from "preact/hooks";
import { useNow } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { explain } from "../lib/refusals.js";

/** @param {{ text: string }} props */
export function Title({ text }) {
  useLayoutEffect(() => {
    document.title = `${text} · Stampede`;
    return () => void (document.title = "Stampede");
  }, [text]);
  return html`<h1>${text}</h1>`;
}

/** @param {{ error: unknown }} props */
export const Problem = ({ error }) => (error ? html`<p class="notice bad" role="alert">${explain(error)}</p>` : null);

/**
 * Draws a resource once it is there, and says what is wrong while it is not.
 * @template T
 * @param {Resource<T>} resource
 * @param {(data: T) => ComponentChildren} draw
 */
export const loaded = ({ data, error }, draw) => html`
  <${Problem} error=${error} />
  ${data ? draw(data) : !error && html`<p class="loading" role="status">${t("Loading…")}</p>`}
`;

/** @param {{ list: Paged<unknown> }} props */
export const Pager = ({ list: { back, forward } }) =>
  (back || forward) &&
  html`<nav class="pager">
    <button disabled=${!back} onClick=${back}>${t("Previous")}</button>
    <button disabled=${!forward} onClick=${forward}>${t("Next")}</button>
  </nav>`;

/**
 * It stays focusable while busy, which a disabled button would not.
 * @param {{ busy?: boolean, children: ComponentChildren }} props and any of a button's own
 */
export const Button = ({ busy, children, ...rest }) =>
  html`<button type="button" aria-busy=${busy} ...${rest}>${children}</button>`;

/** @param {{ url?: string | null }} props */
export function Picture({ url }) {
  const [broken, setBroken] = useState(/** @type {string | null | undefined} */ (undefined));
  const src = url && url !== broken ? url : "/web/no-picture.svg";
  return html`<img class="picture" src=${src} alt="" width="400" height="400" onError=${() => setBroken(url)} />`;
}

/** @param {{ options: { label: string, href: string, chosen: boolean, soldOut?: boolean }[] }} props */
export const Picker = ({ options }) =>
  options.length > 0 &&
  html`<nav class="actions picker" aria-label=${t("Options")}>
    ${options.map(
      ({ label, href, chosen, soldOut }) =>
        html`<a class="button" key=${href} href=${href} aria-current=${chosen ? "page" : undefined}
          >${label}${soldOut && html`<small>${t("Sold out")}</small>`}</a
        >`,
    )}
  </nav>`;

/** @param {{ until: string }} props */
export function Countdown({ until }) {
  // Rounded up, so that it shows zero only when the time has come.
  const seconds = Math.max(0, Math.ceil((Date.parse(until) - useNow()) / 1000));
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) =>
    String(Math.floor(part)).padStart(2, "0"),
  );
  return html`<span class="countdown" role="timer"><b>${parts[0]}</b>:<b>${parts[1]}</b>:<b>${parts[2]}</b></span>`;
}

/** @param {{ value: number, max: number, onChange: (value: number) => void }} props */
export const Stepper = ({ value, max, onChange }) =>
  html`<span class="stepper" role="group" aria-label=${t("Quantity")}>
    <button aria-label=${t("Fewer")} aria-disabled=${value <= 1} onClick=${() => value > 1 && onChange(value - 1)}>
      −
    </button>
    <output>${value}</output>
    <button aria-label=${t("More")} aria-disabled=${value >= max} onClick=${() => value < max && onChange(value + 1)}>
      +
    </button>
  </span>`;

/** @param {{ text: string }} props */
export const Empty = ({ text }) =>
  html`<div class="empty">
    <p>${text}</p>
    <a class="button" href="#/products">${t("Browse the shop")}</a>
  </div>`;
