import { useLayoutEffect, useState } from "preact/hooks";
import { useDemo } from "../lib/demo.js";
import { useAction, useTakenFocus } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { Refusal, send } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { parameter, redirect } from "../lib/router.js";
import { deviceHeader, signOut } from "../lib/session.js";
import { Form } from "../ui/form.js";
import { Button, ErrorNotice, Title } from "../ui/widgets.js";
import { emailField, newPassword } from "./account.js";

// The pages that ask for a link, and those that a link opens. They need no login.

export function ForgotPassword() {
  const { mail } = useDemo();
  const [asked, setAsked] = useState(false);
  const ask = (/** @type {object} */ values) => send("POST", "/api/auth/forgot", values).then(() => setAsked(true));
  return html`<div class="card narrow stack">
    <${Title} text=${t("Forgot your password?")} />
    ${mail && html`<${Form} fields=${[emailField()]} submit=${t("Send the link")} onSubmit=${ask} onEdit=${() => setAsked(false)} />`}
    ${asked && html`<p class="notice good" role="status">${t("If an account has this address, a link is on its way. It works for an hour.")}</p>`}
    <p class="muted">
      ${mail ? t("If your account has no e-mail address, ask the shop for a link.") : t("This shop sends no mail. If you forget your password, ask the shop for a link.")}
    </p>
  </div>`;
}

export function ResetPassword() {
  const token = parameter("token");
  const notice = useTakenFocus(token);
  /** @param {object} values */
  async function reset(values) {
    await send("POST", "/api/auth/reset", { ...values, token }, deviceHeader());
    redirect("/reset?done=true");
    await signOut();
  }
  return html`<div class="card narrow stack">
    <${Title} text=${t("Set a new password")} />
    ${
      parameter("done")
        ? html`<p class="notice good" role="status" tabindex="-1" ref=${notice}>${t("Your password is changed.")}</p>
            <a class="button primary" href="#/login">${t("Sign in")}</a>`
        : html`<${Form} key=${token} fields=${[newPassword()]} submit=${t("Save")} onSubmit=${reset}>
            <a href="#/forgot">${t("Ask for a new link")}</a>
          <//>`
    }
  </div>`;
}

export function ConfirmEmail() {
  const token = parameter("token");
  const action = useAction();
  const confirm = () =>
    action.run(() =>
      send("POST", "/api/auth/email/confirm", { token }).then(() => redirect("/confirm-email?done=true")),
    );
  useLayoutEffect(() => void (parameter("done") || confirm()), [token]);
  return html`<div class="card narrow stack">
    <${Title} text=${t("E-mail address")} />
    ${parameter("done") && html`<p class="notice good" role="status">${t("Your e-mail address is confirmed.")}</p>`}
    <${ErrorNotice} error=${action.error} />
    ${action.error instanceof Refusal && action.error.isTemporary && html`<${Button} onClick=${confirm}>${t("Retry")}<//>`}
    <a href="#/account">${t("Your account")}</a>
  </div>`;
}
