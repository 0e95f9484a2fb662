/** @import { ReceivedMail } from "../../api/types.js" */
/** @import { Paged } from "../lib/hooks.js" */
import { dateTime } from "../lib/format.js";
import { usePaged } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { loaded, Pager, Title } from "../ui/widgets.js";

export function Inbox() {
  /** @type {Paged<ReceivedMail>} */
  const list = usePaged("/api/admin/inbox", 20, 2000);
  return html`
    <div class="heading">
      <${Title} text=${t("Inbox")} />
      <p class="muted">
        ${t("The demo's own mail server gets every mail that the shop sends. None leaves this machine.")}
      </p>
    </div>
    ${loaded(list, ({ items }) =>
      items.length === 0
        ? html`<p class="empty">${t("Nothing here.")}</p>`
        : html`<div class="stack">${items.map((mail) => html`<${Mail} key=${mail.id} mail=${mail} />`)}</div>`,
    )}
    <${Pager} list=${list} />
  `;
}

/**
 * A mail's link is a line of its own. It is shown as a link into this page, whatever host it names.
 * @param {{ mail: ReceivedMail }} props
 */
const Mail = ({ mail: { receivedAt, to, subject, text } }) =>
  html`<article class="card stack">
    <div class="spread">
      <h2>${subject}</h2>
      <small>${to} · ${dateTime(receivedAt)}</small>
    </div>
    ${text
      .split(/\r?\n/)
      .filter(Boolean)
      .map(
        (line) =>
          html`<p>
            ${/^http\S+#\/\S+$/.test(line) ? html`<a href=${line.slice(line.indexOf("#"))}>${line}</a>` : line}
          </p>`,
      )}
  </article>`;
