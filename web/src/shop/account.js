/** @import { Profile } from "../../api/types.js" */
/** @import { Resource } from "../lib/hooks.js" */
/** @import { Field } from "../ui/form.js" */
import { useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { useDemo } from "../lib/demo.js";
import { useResource, useReturn } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { mailLanguage, t } from "../lib/i18n.js";
import { deviceHeader, signOut } from "../lib/session.js";
import { DialogButton } from "../ui/dialog.js";
import { loaded, Title } from "../ui/widgets.js";
import { announce } from "./announcement.js";

/** @returns {Field} */
const currentPassword = () => ({
  name: "currentPassword",
  label: t("Current password"),
  type: "password",
  attributes: { autocomplete: "current-password" },
});

/** @returns {Field} */
export const newPassword = () => ({
  name: "newPassword",
  label: t("New password, of 8 characters or more"),
  type: "password",
  attributes: { autocomplete: "new-password", minlength: 8 },
});

/** @returns {Field} Not of the type "email", which would refuse full-width letters before the shop can read them. */
export const emailField = () => ({
  name: "email",
  label: t("E-mail address"),
  attributes: { inputmode: "email", autocomplete: "email", autocapitalize: "off", maxlength: 254 },
});

export function AccountPage() {
  /** @type {Resource<Profile>} */
  const profile = useResource("/api/auth/me");
  useReturn(profile.reload); // The link may have been followed in another tab.
  return html`<div class="account-page stack">
    <${Title} text=${t("Your account")} />
    ${loaded(profile, (me) =>
      me.builtIn
        ? html`<p class="notice">
            ${t("{name} is built in, and its password is a setting of the shop. So it cannot be changed or erased here, and has no e-mail address. Create an account of your own for that.", { name: me.username })}
          </p>`
        : html`<${Email} me=${me} onChange=${profile.reload} /><${Password} /><${Erase} />`,
    )}
  </div>`;
}

/** @param {{ me: Profile, onChange: () => void }} props */
function Email({ me: { email, pendingEmail }, onChange }) {
  const { mail, enabled: demo } = useDemo();
  /** @param {object} values */
  const save = (values) => call("PUT", "/api/auth/email", { email: "", ...values, ...mailLanguage() }).then(onChange);
  return html`<section class="card stack">
    <h2>${t("E-mail")}</h2>
    <p class="muted">
      ${mail ? t("We mail you when it is your turn in a line, when an order is shipped or refunded, and if you forget your password.") : t("This shop sends no mail. If you forget your password, ask the shop for a link.")}
    </p>
    ${email && html`<p><b>${email}</b></p>`}
    ${
      pendingEmail &&
      html`<p class="notice warning" role="status">
        ${t("Follow the link that we are mailing to {email}. If none comes, give the address again in 20 minutes.", { email: pendingEmail })}
        ${demo && ` ${t("In this demo, the admin reads all mail under Inbox.")}`}
      </p>`
    }
    <div class="actions">
      ${mail && html`<${DialogButton} label=${email ? t("Change the e-mail address") : t("Add an e-mail address")} fields=${[{ ...emailField(), value: pendingEmail }, currentPassword()]} submit=${t("Send the link")} onSubmit=${save} />`}
      ${(email || pendingEmail) && html`<${DialogButton} label=${t("Remove")} title=${t("Remove the e-mail address?")} fields=${[currentPassword()]} onSubmit=${save} />`}
    </div>
  </section>`;
}

function Password() {
  const [changed, setChanged] = useState(false);
  /** @param {object} values */
  async function change(values) {
    setChanged(false);
    await call("POST", "/api/auth/password", values, deviceHeader());
    setChanged(true);
  }
  return html`<section class="card stack">
    <h2>${t("Password")}</h2>
    <p class="muted">${t("A new password signs you out everywhere else.")}</p>
    ${changed && html`<p class="notice good" role="status">${t("Your password is changed.")}</p>`}
    <div class="actions">
      <${DialogButton}
        label=${t("Change the password")}
        fields=${[currentPassword(), newPassword()]}
        submit=${t("Save")}
        onSubmit=${change}
      />
    </div>
  </section>`;
}

function Erase() {
  /** @param {object} values */
  async function erase(values) {
    await call("POST", "/api/auth/erase", values);
    await signOut();
    announce(t("Your account is erased."), "/register");
  }
  const note = t(
    "Your name, addresses and phone numbers are deleted for good. The shop keeps what was bought and paid, without your name.",
  );
  return html`<section class="card stack">
    <h2>${t("Erase the account")}</h2>
    <p class="muted">${note}</p>
    <div class="actions">
      <${DialogButton} label=${t("Erase the account")} note=${note} fields=${[currentPassword()]} onSubmit=${erase} />
    </div>
  </section>`;
}
