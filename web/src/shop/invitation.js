import { useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { useResource, useTakenFocus } from "../lib/hooks.js";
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
  const [typedHere, setTypedHere] = useState(false);
  const invited = Boolean(invitation.data?.invited);
  const accepted = useTakenFocus(invited);
  if (!path) return children;
  if (invited)
    return html`${typedHere && html`<p class="notice good" role="status" tabindex="-1" ref=${accepted}>${t("Your code is accepted.")}</p>`}${children}`;
  // Sent once: a repeat would use up another of the few tries that the shop allows.
  const use = async (/** @type {unknown} */ code) => {
    await call("POST", path, code);
    setTypedHere(true);
    invitation.reload();
  };
  return loaded(
    invitation,
    () =>
      html`<${Form}
        fields=${[
          {
            name: "code",
            label: t("Your invitation code"),
            hint: t("This sale is for invited shoppers. The shop gives out the codes, so ask it if you have none."),
            attributes: { maxlength: 64, autocomplete: "off" },
          },
        ]}
        submit=${t("Use the code")}
        onSubmit=${use}
      />`,
  );
}
