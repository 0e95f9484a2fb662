/** @import { ComponentChildren } from "preact" */
/** @import { Paged } from "../lib/hooks.js" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useNow } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { explain } from "../errors/explain.js";
import { parameter } from "../lib/router.js";
import { Store } from "../lib/store.js";

/** The page's part of the tab's title. */
export const pageTitle = new Store("");

/** @param {{ text: string }} props */
export function Title({ text }) {
  useLayoutEffect(() => {
    pageTitle.set(text);
    return () => pageTitle.set("");
  }, [text]);
  return html`<h1>${text}</h1>`;
}

/**
 * An input for the query parameter of the same name in the page's URL. It follows Back and Forward.
 * @param {{ name: string }} props and any of an input's own
 */
export function ParameterInput(props) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const value = parameter(props.name);
  useLayoutEffect(() => {
    if (input.current && input.current.value.trim() !== value) input.current.value = value;
  }, [value]);
  return html`<input ref=${input} ...${props} />`;
}

/** @param {{ error: unknown }} props */
export const ErrorNotice = ({ error }) =>
  error ? html`<p class="notice bad" role="alert">${explain(error)}</p>` : null;

/**
 * Draws a resource once it is there, and says what is wrong while it is not.
 * @template T
 * @param {{ data?: T, error?: unknown }} resource
 * @param {(data: T) => ComponentChildren} draw
 */
export const loaded = ({ data, error }, draw) => html`
  <${ErrorNotice} error=${error} />
  ${data ? draw(data) : !error && html`<p class="loading" role="status">${t("Loading…")}</p>`}
`;

/** @param {{ list: Paged<unknown> }} props */
export const Pager = ({ list: { back, forward } }) =>
  (back || forward) &&
  html`<nav class="pager" aria-label=${t("Pages")}>
    <button disabled=${!back} onClick=${back}>${t("Previous")}</button>
    <button disabled=${!forward} onClick=${forward}>${t("Next")}</button>
  </nav>`;

/**
 * A busy button is not disabled, because a disabled button loses the focus.
 * @param {{ busy?: boolean, children: ComponentChildren }} props and any of a button's own
 */
export const Button = ({ busy, children, ...rest }) =>
  html`<button type="button" aria-busy=${busy} ...${rest}>${children}</button>`;

/**
 * The shop has smaller copies of the pictures that were uploaded to it.
 * @param {string} url
 * @param {"small" | "large"} size
 */
export const thumbnail = (url, size) =>
  /^\/images\/uploads\/[^?#]+$/.test(url.replace(location.origin, "")) ? `${url}?size=${size}` : url;

/** @param {{ url?: string | null, size?: "small" | "large" }} props */
export function Picture({ url, size = "small" }) {
  const [broken, setBroken] = useState(/** @type {string | null | undefined} */ (undefined));
  const src = url && url !== broken ? thumbnail(url, size) : "/web/no-picture.svg";
  return html`<img class="picture" src=${src} alt="" width="400" height="400" onError=${() => setBroken(url)} />`;
}

/** @param {{ options: { label: string, href: string, chosen: boolean, soldOut?: boolean }[] }} props */
export const Picker = ({ options }) =>
  options.length > 0 &&
  html`<nav class="actions picker" aria-label=${t("Options")}>
    ${options.map(
      ({ label, href, chosen, soldOut }) =>
        html`<a class="button" key=${href} href=${href} aria-current=${chosen ? "page" : undefined}
          >${label}${soldOut && html` <small>${t("Sold out")}</small>`}</a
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
export function Stepper({ value, max, onChange }) {
  const [loweredTo, setLoweredTo] = useState(0);
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const show = (/** @type {number} */ number) => void (input.current && (input.current.value = String(number)));
  // Not the attribute `value`, which would undo what is being typed each time the page is drawn.
  useLayoutEffect(() => show(value), [value]);
  function typed() {
    const text = input.current?.value.normalize("NFKC").trim() ?? "";
    const wanted = /^0*[1-9]\d*$/.test(text) ? Number(text) : value;
    const number = Math.min(wanted, max);
    setLoweredTo(wanted > max ? max : 0);
    show(number);
    if (number !== value) onChange(number);
  }
  return html`<span class="stepper">
    <button aria-label=${t("Fewer")} aria-disabled=${value <= 1} onClick=${() => value > 1 && onChange(value - 1)}>
      −
    </button>
    <input ref=${input} inputmode="numeric" aria-label=${t("Quantity")} onChange=${typed} />
    <button aria-label=${t("More")} aria-disabled=${value >= max} onClick=${() => value < max && onChange(value + 1)}>
      +
    </button>
    ${loweredTo === value && html`<small role="status">${t("At most {max}", { max: loweredTo })}</small>`}
  </span>`;
}

/** @param {{ text: string }} props */
export const Empty = ({ text }) =>
  html`<div class="empty">
    <p>${text}</p>
    <a class="button" href="#/products">${t("Browse the shop")}</a>
  </div>`;
