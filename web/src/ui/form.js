/** @import { ComponentChildren } from "preact" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { newKey, Refusal } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { readableValues, valueOf, wallClock } from "./field-values.js";
import { PictureInput } from "./picture-input.js";
import { Button, ErrorNotice } from "./widgets.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"text" | "email" | "tel" | "password" | "long" | "number" | "money" | "time" | "date" | "checkbox" | "picture"} [type]
 * @property {string} [hint] stands below the input
 * @property {any} [value] as the API has it: money in cents, a time as RFC 3339
 * @property {[string, string][]} [choices] each a value and its label
 * @property {boolean} [optional] if so, it is left out of the values when empty
 * @property {Record<string, unknown>} [attributes] further ones for the input, such as min
 */

/**
 * @typedef {object} FormProps
 * @property {Field[]} fields
 * @property {string} submit
 * @property {(values: any, key: string) => Promise<unknown>} onSubmit the idempotency key lasts as long as the form
 * @property {boolean} [onlyChanges] leaves out the fields that were not edited, so that it undoes nobody else's edit
 * @property {(values: any) => (string | false)[]} [warn] warns of values that are allowed, but are likely a mistake
 * @property {(values: any) => void} [onEdit]
 * @property {boolean} [incomplete] some fields are still being loaded, so it cannot be submitted
 * @property {ComponentChildren} [children]
 */

/** Keeps a browser from correcting a password that is shown, or sending it to a spelling service. */
const AS_TYPED = { autocapitalize: "off", autocorrect: "off", spellcheck: false };

/** @param {FormProps} props */
export function Form({ fields, submit, onSubmit, onlyChanges, warn, onEdit, incomplete, children }) {
  const action = useAction();
  const [key] = useState(newKey);
  const [passwordShown, showPassword] = useState(false);
  const [warnings, setWarnings] = useState(/** @type {(string | false)[]} */ ([]));
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const typedNow = () => new FormData(form.current ?? undefined);
  const upload = useRef(/** @type {Promise<unknown> | undefined} */ (undefined));
  const atFirst = useRef(new FormData());
  useLayoutEffect(() => void (atFirst.current = typedNow()), []);

  // On a phone a refusal may be drawn below the screen.
  useLayoutEffect(
    () => form.current?.querySelector("[role=alert]")?.scrollIntoView({ block: "center" }),
    [action.error],
  );

  function values() {
    const typed = typedNow();
    if (!onlyChanges) return Object.fromEntries(fields.map((field) => [field.name, valueOf(field, typed)]));
    const edited = fields.filter(({ name }) => typed.get(name) !== atFirst.current.get(name));
    // In an edit, "" removes what an empty field had.
    return Object.fromEntries(edited.map((field) => [field.name, valueOf(field, typed) ?? ""]));
  }
  function edited() {
    if (action.error) action.reset(); // It was about what has just been changed.
    const soFar = readableValues(fields, typedNow());
    onEdit?.(soFar);
    if (warn) setWarnings(warn(soFar));
  }
  /** @param {SubmitEvent} event */
  function submitted(event) {
    event.preventDefault();
    action.run(async () => {
      if (upload.current) {
        await upload.current; // It fills in its field.
        if (!form.current?.reportValidity()) return;
      }
      await onSubmit(values(), key).catch((failure) => Promise.reject(inTheFormsWords(failure, fields)));
    });
  }
  return html`<form class="form" ref=${form} onSubmit=${submitted} onInput=${edited}>
    ${fields.map((field) => html`<label class=${field.type === "picture" ? "long" : field.type} key=${field.name}><span>${field.label}</span>${input(passwordShown && field.type === "password" ? { ...field, type: "text", attributes: { ...field.attributes, ...AS_TYPED } } : field, upload)}${field.hint && html`<small>${field.hint}</small>`}</label>`)}
    ${
      fields.some(({ attributes }) => attributes?.autocomplete === "new-password") &&
      html`<label class="checkbox"
        ><span>${t("Show the password")}</span><input type="checkbox" onChange=${() => showPassword(!passwordShown)}
      /></label>`
    }
    ${warnings.map((warning) => warning && html`<p class="notice warning" role="status">${warning}</p>`)}
    <${ErrorNotice} error=${action.error} />
    <div class="actions">
      <${Button} type="submit" class="primary" disabled=${incomplete} busy=${action.busy}>${submit}<//>${children}
    </div>
  </form>`;
}

/**
 * Gives a refusal the form's labels, so that its sentence can use them in place of the API's field names.
 * @param {unknown} failure
 * @param {Field[]} fields
 */
function inTheFormsWords(failure, fields) {
  if (failure instanceof Refusal) failure.labels = new Map(fields.map(({ name, label }) => [name, label]));
  return failure;
}

/**
 * @param {Field} field
 * @param {{ current?: Promise<unknown> }} upload where a picture's input keeps the upload that is under way
 */
function input({ name, label, hint, type = "text", value, choices, optional, attributes }, upload) {
  // A hint is inside the label, but it is not part of the name that a screen reader gives the input.
  const common = { name, required: !optional, "aria-label": hint && label, "aria-description": hint, ...attributes };
  if (choices) {
    return html`<select ...${common}>
      ${choices.map(([choice, label]) => html`<option value=${choice} defaultSelected=${choice === value}>${label}</option>`)}
    </select>`;
  }
  switch (type) {
    case "checkbox":
      return html`<input type="checkbox" name=${name} defaultChecked=${value} />`;
    case "picture":
      return html`<${PictureInput} underWay=${upload} ...${common} defaultValue=${value} />`;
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
