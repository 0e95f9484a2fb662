/** @import { ListedPicture } from "../../api/types.js" */
/** @import { Paged } from "../lib/hooks.js" */
import { call } from "../lib/api.js";
import { count } from "../lib/format.js";
import { usePaged } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { DialogButton } from "../ui/dialog.js";
import { Picture, Title } from "../ui/widgets.js";
import { table } from "./parts.js";

export function Pictures() {
  /** @type {Paged<ListedPicture>} */
  const list = usePaged("/api/admin/images");
  const data = list.data && { ...list.data, items: list.data.items.map((upload) => ({ ...upload, id: upload.name })) };
  return html`
    <div class="heading">
      <${Title} text=${t("Pictures")} />
      <p class="muted">${t("Anybody who has an uploaded picture's address can see it, until you delete it.")}</p>
    </div>
    ${table({ ...list, data }, [
      [
        t("Picture"),
        ({ url, name }) =>
          html`<a class="thumbed" href=${url} target="_blank"><${Picture} url=${url} /><code>${name}</code></a>`,
      ],
      [t("Size"), (upload) => `${count(Math.ceil(upload.bytes / 1024))} KB`],
      [t("Products"), (upload) => count(upload.products)],
      [t("Ads"), (upload) => count(upload.ads)],
      [
        "",
        ({ name, url, products }) =>
          html`<div class="actions">
            <${DialogButton}
              label=${t("Delete")}
              title=${t("Delete this picture?")}
              note=${html`<span class="thumbed"
                ><${Picture}
                  url=${url}
                />${t("Products that lose their picture: {products}. A browser that has it may show it for 10 minutes more.", { products })}</span
              >`}
              onSubmit=${() => call("DELETE", `/api/admin/images/${name}`).finally(list.reload)}
            />
          </div>`,
      ],
    ])}
  `;
}
