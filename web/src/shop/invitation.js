import { insist } from "../lib/api.js";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { user } from "../lib/session.js";
import { Form } from "../ui/form.js";
import { loaded } from "../ui/widgets.js";

/**
 * Asks for a code in place of its children, if the sale is by invitation and the shopper has used none.
 * @param {{ sale: import("../../api/types.js").Sale, children: import("preact").ComponentChildren }} props
 */
export function InvitationGate({ sale, children }) {
  const path = sale.inviteOnly && user.value && `/api/sales/${sale.id}/invitation`;
  const invitation = useResource(path);
  if (!path || invitation.data?.invited) return children;
  return loaded(
    invitation,
    () =>
      html`<${Form}
        fields=${[{ name: "code", label: t("Your invitation code"), attributes: { maxlength: 64, autocomplete: "off" } }]}
        submit=${t("Use the code")}
        onSubmit=${(/** @type {unknown} */ code) => insist("POST", path, code).then(invitation.reload)}
      />`,
  );
}
