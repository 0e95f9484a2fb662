import { useLayoutEffect } from "preact/hooks";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { pageUrl, signInLink } from "../lib/router.js";
import { loginEnded } from "../lib/session.js";
import { useStore } from "../lib/store.js";
import { announcement } from "../shop/announcement.js";
import { Places, titleAlert } from "../shop/places.js";
import { Button, pageTitle } from "./widgets.js";

function writeTitle() {
  document.title = [titleAlert.value, pageTitle.value, "Stampede"].filter(Boolean).join(" · ");
}
titleAlert.addEventListener("change", writeTitle);
pageTitle.addEventListener("change", writeTitle);

/** The notices above every page. They are cleared when the user's session ends. */
export function Notices() {
  const news = useStore(announcement);
  const dismiss = () => announcement.set(undefined);
  useLayoutEffect(() => dismiss, []);
  const { pathname } = pageUrl.value;
  useLayoutEffect(() => void (news?.path === pathname && dismiss()), [pathname]);
  return html`<aside class="notices page-width stack" aria-label=${t("Notices")}>
    <${Places} />
    ${
      useStore(loginEnded) &&
      !/^\/(login|register|cart|orders|account|admin|reset|forgot)/.test(pathname) &&
      html`<p class="notice warning" role="status">
        <a href=${signInLink()}>${t("Your login has ended. Sign in again to go on.")}</a>
      </p>`
    }
    ${
      news &&
      html`<p class="notice warning spread" role="status">
        <a href="#${news.path}" onClick=${dismiss}>${news.text}</a>
        <${Button} class="quiet" onClick=${dismiss}>${t("Dismiss")}<//>
      </p>`
    }
  </aside>`;
}
