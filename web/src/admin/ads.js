/** @import { Paged } from "../lib/hooks.js" */
/** @import { Ad } from "../../api/types.js" */
/** @import { Field } from "../ui/form.js" */
import { useState } from "preact/hooks";
import { call, postOnce } from "../lib/api.js";
import { dateTime } from "../lib/format.js";
import { usePaged } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { DialogButton } from "../ui/dialog.js";
import { Picture, Title } from "../ui/widgets.js";
import { Done, table } from "./parts.js";

export function Ads() {
  /** @type {Paged<Ad>} */
  const list = usePaged("/api/admin/ads");
  const [done, setDone] = useState("");
  /** @type {(values: unknown, key: string) => Promise<void>} */
  async function create(values, key) {
    setDone(t("{name} was created.", { name: (await postOnce("/api/admin/ads", values, key)).title }));
    list.reload();
  }
  return html`
    <div class="spread heading">
      <${Title} text=${t("Ads")} />
      <${DialogButton}
        label=${t("New ad")}
        kind="primary"
        fields=${fields({ position: "hero", sortOrder: 0 })}
        submit=${t("Create")}
        onSubmit=${create}
      />
    </div>
    <${Done} text=${done} />
    ${table(list, [
      [t("Title"), (ad) => html`<span class="thumbed wide"><${Picture} url=${ad.imageUrl} />${ad.title}</span>`],
      [t("Place"), (ad) => positionName(ad.position)],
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
              onlyChanges
              onSubmit=${(/** @type {unknown} */ changes) => call("PATCH", `/api/admin/ads/${ad.id}`, changes).then(list.reload)}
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
 * The API accepts any position, for custom pages. The home page shows only "hero" and "banner".
 * @param {string} position
 */
function positionName(position) {
  if (position === "hero") return t("Top of the home page");
  return position === "banner" ? t("Middle of the home page") : t("{place}: shown on no page", { place: position });
}

/**
 * @param {Partial<Ad>} ad
 * @returns {Field[]}
 */
const fields = (ad) => [
  { name: "title", label: t("Title"), value: ad.title, attributes: { maxlength: 200 } },
  { name: "imageUrl", label: t("Picture's address, 1200 × 400"), type: "picture", value: ad.imageUrl },
  { name: "linkUrl", label: t("Link (optional)"), value: ad.linkUrl, optional: true },
  {
    name: "position",
    label: t("Place"),
    value: ad.position,
    choices: [...new Set(["hero", "banner", ad.position ?? "hero"])].map((position) => [
      position,
      positionName(position),
    ]),
  },
  { name: "sortOrder", label: t("Sort order"), type: "number", value: ad.sortOrder },
  { name: "startsAt", label: t("Starts"), type: "time", value: ad.startsAt, optional: true },
  { name: "endsAt", label: t("Ends"), type: "time", value: ad.endsAt, optional: true },
];
