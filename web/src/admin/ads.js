/** @import { Paged } from "../lib/hooks.js" */
/** @import { Ad } from "../lib/types.js" */
/** @import { Field } from "../ui/form.js" */
import { call } from "../lib/api.js";
import { dateTime } from "../lib/format.js";
import { usePaged } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { DialogButton } from "../ui/dialog.js";
import { Picture, Title } from "../ui/widgets.js";
import { table } from "./parts.js";

export function Ads() {
  /** @type {Paged<Ad>} */
  const list = usePaged("/api/admin/ads");
  /** @type {(method: string, path: string) => (values: unknown) => Promise<void>} */
  const saving = (method, path) => (values) => call(method, path, values).then(list.reload);
  return html`
    <div class="spread heading">
      <${Title} text=${t("Ads")} />
      <${DialogButton}
        label=${t("New ad")}
        kind="primary"
        fields=${fields({ position: "hero", sortOrder: 0 })}
        submit=${t("Create")}
        onSubmit=${saving("POST", "/api/admin/ads")}
      />
    </div>
    ${table(list, [
      [t("Title"), (ad) => html`<span class="thumbed wide"><${Picture} url=${ad.imageUrl} />${ad.title}</span>`],
      [t("Place"), (ad) => ad.position],
      [t("Starts"), (ad) => (ad.startsAt ? dateTime(ad.startsAt) : "–")],
      [t("Ends"), (ad) => (ad.endsAt ? dateTime(ad.endsAt) : "–")],
      [
        "",
        (ad) =>
          html`<div class="actions">
            <${DialogButton}
              label=${t("Edit")}
              fields=${fields(ad)}
              submit=${t("Save")}
              onSubmit=${saving("PATCH", `/api/admin/ads/${ad.id}`)}
            />
            <${DialogButton}
              label=${t("Delete")}
              title=${t("Delete this ad?")}
              note=${ad.title}
              onSubmit=${() => call("DELETE", `/api/admin/ads/${ad.id}`).then(list.reload)}
            />
          </div>`,
      ],
    ])}
  `;
}

/**
 * The API can move an ad's times but not remove them, so one that is set stays required.
 * @param {Partial<Ad>} ad
 * @returns {Field[]}
 */
const fields = (ad) => [
  { name: "title", label: t("Title"), value: ad.title, attributes: { maxlength: 200 } },
  { name: "imageUrl", label: t("Picture's address, 1200 × 400"), value: ad.imageUrl },
  { name: "linkUrl", label: t("Link (optional)"), value: ad.linkUrl, optional: true },
  { name: "position", label: t("Place: hero or banner"), value: ad.position },
  { name: "sortOrder", label: t("Sort order"), type: "number", value: ad.sortOrder },
  { name: "startsAt", label: t("Starts"), type: "time", value: ad.startsAt, optional: !ad.startsAt },
  { name: "endsAt", label: t("Ends"), type: "time", value: ad.endsAt, optional: !ad.endsAt },
];
