import { useRef, useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Mistake } from "../errors/explain.js";
import { ErrorNotice, thumbnail } from "./widgets.js";

const MAX_BYTES = 5 * 1024 * 1024;

/**
 * A picture's URL, which is typed or comes from an upload. The preview shows whether it loads.
 * @param {{ underWay: { current?: Promise<unknown> }, defaultValue?: string | null }} props and any of the input's own
 */
export function PictureInput({ underWay, ...props }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [shown, show] = useState(props.defaultValue ?? "");
  const [broken, setBroken] = useState("");
  const action = useAction();
  /** @param {File} file */
  async function upload(file) {
    if (file.size > MAX_BYTES) throw new Mistake(t("A picture may have 5 MB at most."));
    const { url } = await call("POST", "/api/admin/images", file);
    if (input.current) input.current.value = url;
    show(url);
  }
  /** @param {{ currentTarget: HTMLInputElement }} event */
  function chosen({ currentTarget: { files } }) {
    if (files?.[0])
      action.run(() => (underWay.current = upload(files[0]).finally(() => (underWay.current = undefined))));
  }
  return html`
    <input
      ref=${input}
      ...${props}
      required=${"required" in props && props.required && !action.busy}
      onChange=${() => show(input.current?.value.trim() ?? "")}
    />
    <div class="actions">
      ${shown && shown !== broken && html`<img src=${thumbnail(shown, "small")} alt="" height="56" onError=${() => setBroken(shown)} />`}
      <input
        type="file"
        accept="image/png,image/jpeg,image/gif,image/webp"
        disabled=${action.busy}
        aria-label=${t("Upload a picture")}
        onChange=${chosen}
      />
    </div>
    ${action.busy && html`<small role="status">${t("Uploading…")}</small>`}
    ${shown && shown === broken && html`<p class="notice warning" role="status">${t("No picture loads from this address.")}</p>`}
    <${ErrorNotice} error=${action.error} />
  `;
}
