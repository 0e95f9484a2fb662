/** @import { ComponentChildren } from "preact" */
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { Refusal } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Mistake } from "../lib/refusals.js";
import { Button, Problem } from "./widgets.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"text" | "password" | "long" | "number" | "money" | "time" | "checkbox"} [type]
 * @property {any} [value] as the API has it: money in cents, a time as RFC 3339
 * @property {[string, string][]} [choices] each a value and its label
 * @property {boolean} [optional] if so, it is left out of the values when empty
 * @property {Record<string, unknown>} [attributes] further ones for the input, such as min
 */

/** @typedef {{ fields: Field[], submit: string, onSubmit: (values: any) => Promise<unknown>, children?: ComponentChildren }} FormProps */

/** @param {FormProps} props */
export function Form({ fields, submit, onSubmit, children }) {
  const action = useAction();
  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  function submitted(event) {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    const values = () => Object.fromEntries(fields.map((field) => [field.name, valueOf(field, typed)]));
    action.run(() => onSubmit(values()).catch((failure) => Promise.reject(withLabels(failure, fields))));
  }
  return html`<form class="form" onSubmit=${submitted}>
    ${fields.map((field) => html`<label class=${field.type} key=${field.name}><span>${field.label}</span>${input(field)}</label>`)}
    <${Problem} error=${action.error} />
    <div class="actions"><${Button} type="submit" class="primary" busy=${action.busy}>${submit}<//>${children}</div>
  </form>`;
}

/**
 * The shop names a field as its API does, and the form as its label does.
 * @param {unknown} failure
 * @param {Field[]} fields
 */
function withLabels(failure, fields) {
  if (failure instanceof Refusal && failure.status === 400) {
    const labels = new Map(fields.map(({ name, label }) => [name, `“${label}”`]));
    failure.message = failure.message.replace(/\w+/g, (word) => labels.get(word) ?? word);
  }
  return failure;
}

/** @param {Field} field */
function input({ name, type = "text", value, choices, optional, attributes }) {
  const common = { name, required: !optional, ...attributes };
  if (choices) {
    return html`<select ...${common}>
      ${choices.map(([choice, label]) => html`<option value=${choice} defaultSelected=${choice === value}>${label}</option>`)}
    </select>`;
  }
  switch (type) {
    case "checkbox":
      return html`<input type="checkbox" name=${name} defaultChecked=${value} />`;
    case "long":
      return html`<textarea rows="3" ...${common} defaultValue=${value} />`;
    case "money":
      return html`<input inputmode="decimal" ...${common} defaultValue=${value && (value / 100).toFixed(2)} />`;
    case "time":
      return html`<input
        type="datetime-local"
        step="1"
        min="1970-01-02T00:00"
        max="2199-12-31T00:00"
        ...${common}
        defaultValue=${value && wallClock(value)}
      />`;
    case "text":
      return html`<input pattern=${optional ? undefined : ".*\\S.*"} ...${common} defaultValue=${value} />`;
    default:
      return html`<input type=${type} ...${common} defaultValue=${value} />`;
  }
}

/**
 * @param {Field} field
 * @param {FormData} typed
 */
function valueOf({ name, label, type, optional }, typed) {
  const text = String(typed.get(name));
  switch (type) {
    case "checkbox":
      return typed.has(name);
    case "number":
      return optional && !text ? undefined : Number(text);
    case "money":
      return cents(text, label);
    case "time":
      return optional && !text ? undefined : new Date(text).toISOString();
    default:
      return text;
  }
}

/**
 * Takes 1299.5, ¥1,299.50 and １２９９元. A comma anywhere else might be a decimal point, so it is refused.
 * @param {string} text
 * @param {string} label
 */
function cents(text, label) {
  const yuan = text.normalize("NFKC").replace(/[\s¥元]/g, "");
  if (!/^(?=.*[1-9])(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d{0,2})?$/.test(yuan)) {
    throw new Mistake(t("{label}: write an amount in yuan, such as 1299.50.", { label }));
  }
  return Math.round(Number(yuan.replaceAll(",", "")) * 100);
}

/**
 * A time in the browser's zone, as a datetime-local input wants it.
 * @param {string | number} instant
 */
function wallClock(instant) {
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}
