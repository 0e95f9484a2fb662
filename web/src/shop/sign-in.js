/** @import { Credentials, DemoLogin } from "../../api/types.js" */
/** @import { Field } from "../ui/form.js" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { withQuery } from "../lib/api.js";
import { useDemo } from "../lib/demo.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { pause, Refusal, send, spread } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { pageUrl, redirect, rememberPage } from "../lib/router.js";
import { loginEnded, sessionSignal, signIn, user } from "../lib/session.js";
import { Form } from "../ui/form.js";
import { Button, ErrorNotice, Title } from "../ui/widgets.js";

/** The causes of a refusal that only mean "too many at once". */
const CROWDED = ["unavailable", "rate_limited", "too_many_sign_ins"];

/**
 * The sign-in page. A visitor also sees it in place of any page that needs a user.
 * @param {{ register?: string }} props
 */
export function SignIn({ register }) {
  const { pathname, search, searchParams } = pageUrl.value;
  const next = ["/login", "/register"].includes(pathname) ? (searchParams.get("next") ?? "/") : pathname + search;
  const [username, setUsername] = useState("");
  const demoAction = useAction();
  const { logins } = useDemo();
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (username) /** @type {HTMLElement | undefined} */ (card.current?.querySelector("[name=password]"))?.focus();
  }, [username]);

  const mayHaveRegistered = useRef(false);
  // A redirect adds no step to the history, so Back never shows this form to a signed-in user.
  useLayoutEffect(() => void (user.value && redirect(next)), [next]);

  const [waiting, setWaiting] = useState(false);
  /**
   * While too many are signing in, sends the request again when the shop says to, until the page is left.
   * @param {() => boolean} stillHere
   * @param {() => Promise<unknown>} request
   */
  async function inTurn(stillHere, request) {
    while (stillHere()) {
      try {
        return await request();
      } catch (failure) {
        if (!(failure instanceof Refusal && CROWDED.includes(failure.errors[0]?.code ?? failure.code))) throw failure;
        setWaiting(true);
        await pause(spread(failure.retryAfterSeconds * 1000));
      }
    }
    throw new Refusal(503, { code: "unavailable" });
  }

  /** @param {Credentials} credentials */
  const enter = (credentials) => registerAndSignIn(credentials).finally(() => setWaiting(false));

  /** @param {Credentials} credentials */
  async function registerAndSignIn(credentials) {
    const session = sessionSignal();
    const stillHere = rememberPage();
    /** @type {Refusal | undefined} */
    let unregistered;
    if (register) {
      await inTurn(stillHere, () => send("POST", "/api/auth/register", credentials, {}, session)).catch((failure) => {
        // If a reply was lost, the account may be the user's own. Signing in shows whether it is.
        mayHaveRegistered.current ||= failure.leavesDoubt;
        if (!mayHaveRegistered.current) throw failure;
        unregistered = failure;
      });
    }
    await inTurn(stillHere, () => signIn(credentials, session)).catch((failure) => {
      throw unregistered ?? failure;
    });
  }

  /** @param {DemoLogin} login */
  const choose = ({ username, password }) =>
    password ? demoAction.run(() => enter({ username, password })) : setUsername(username);

  /** @type {Field[]} */
  const fields = [
    { name: "username", label: t("Name"), value: username, attributes: { autocomplete: "username", maxlength: 64 } },
    {
      name: "password",
      label: register ? t("Password, of 8 characters or more") : t("Password"),
      type: "password",
      attributes: register ? { autocomplete: "new-password", minlength: 8 } : { autocomplete: "current-password" },
    },
  ];
  const title = register ? t("Create an account") : t("Sign in");
  const other = withQuery(register ? "/login" : "/register", { next });
  /** @param {Event} event */
  function switchForm(event) {
    event.preventDefault();
    // Signing in is one step in the history, whichever form is used.
    redirect(other);
  }
  if (user.value) return null;
  return html`<div class="card narrow stack" ref=${card}>
    <${Title} text=${title} />
    ${loginEnded.value && html`<p class="notice warning" role="status">${t("Your login has ended. Sign in again to go on.")}</p>`}
    <${Form} key=${username} fields=${fields} submit=${title} onSubmit=${enter}>
      <a href="#${other}" onClick=${switchForm}> ${register ? t("I already have one") : t("Create an account")} </a>
    <//>
    ${!register && html`<a href="#/forgot">${t("Forgot your password?")}</a>`}
    ${waiting && html`<p class="notice" role="status">${t("Many people are signing in. Keep this page open: it will be your turn soon.")}</p>`}
    ${
      !register &&
      logins.length > 0 &&
      html`<div class="demo-logins stack">
        <p class="muted">${t("This is a demo. Come in as:")}</p>
        <div class="actions">
          ${logins.map((login) => html`<${Button} onClick=${() => choose(login)}>${login.username}<//>`)}
        </div>
        ${username && html`<p class="notice" role="status">${t("{name} has a password of its own in this demo. Type it above.", { name: username })}</p>`}
        <${ErrorNotice} error=${demoAction.error} />
      </div>`
    }
  </div>`;
}
