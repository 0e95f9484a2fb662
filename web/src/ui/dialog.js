/** @import { FormProps } from "./form.js" */
import { useEffect, useRef, useState } from "preact/hooks";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Form } from "./form.js";
import { Button } from "./widgets.js";

/**
 * A form over the page, which closes once it has been carried out.
 * @param {FormProps & { title: string, note?: import("preact").ComponentChildren, onClose: () => void }} props
 */
export function FormDialog({ title, note, onClose, onSubmit, ...form }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return html`<dialog ref=${dialog} aria-label=${title} onClose=${onClose}>
    <h2>${title}</h2>
    ${note && html`<p class="muted">${note}</p>`}
    <${Form}
      ...${form}
      onSubmit=${(/** @type {unknown} */ values, /** @type {string} */ key) => onSubmit(values, key).then(close)}
    >
      <${Button} onClick=${close}>${t("Go back")}<//>
    <//>
  </dialog>`;
}

/**
 * A button that opens a form. With no fields, the form asks whether the user is sure.
 * @param {Partial<FormProps> & { label: string, title?: string, note?: import("preact").ComponentChildren, kind?: string }} props
 */
export function DialogButton({ label, title = label, kind, fields = [], submit = label, ...form }) {
  // The fields as they were at the click. A list that is read again meanwhile must not change the open form.
  const [opened, open] = useState(/** @type {FormProps["fields"] | undefined} */ (undefined));
  return html`
    <${Button} class=${kind} onClick=${() => open(fields)}>${label}<//>
    ${opened && html`<${FormDialog} title=${title} fields=${opened} submit=${submit} onClose=${() => open(undefined)} ...${form} />`}
  `;
}
