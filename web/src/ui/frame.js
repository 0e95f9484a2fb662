import { call, withQuery } from "../lib/api.js";
import { html } from "../lib/html.js";
import { language, mailLanguage, switchLanguage, t } from "../lib/i18n.js";
import { go, pageUrl, signInLink } from "../lib/router.js";
import { signOut, user } from "../lib/session.js";
import { useCart } from "../shop/cart-state.js";
import { ParameterInput } from "./widgets.js";

/** @param {{ path: string, children: import("preact").ComponentChildren }} props */
function NavLink({ path, children }) {
  const current = pageUrl.value.pathname.startsWith(path);
  return html`<a href="#${path}" aria-current=${current ? "page" : undefined}>${children}</a>`;
}

/** The user's mail follows. If that request fails, it follows the next time. */
function changeLanguage() {
  switchLanguage();
  if (user.value) call("PUT", "/api/auth/language", mailLanguage()).catch(() => {});
}

export function Header() {
  const units = useCart().data?.items.reduce((sum, item) => sum + item.quantity, 0);
  const me = user.value;
  return html`<header class="top">
    <button class="skip" onClick=${() => document.querySelector("main")?.focus()}>${t("Skip to the content")}</button>
    <div class="page-width">
      <a class="brand" href="#/"><img src="/web/logo.svg" alt="" width="30" height="30" />Stampede</a>
      <nav aria-label=${t("Main")}>
        <${NavLink} path="/sales">${t("Flash sales")}<//>
        <${NavLink} path="/products">${t("Shop")}<//>
        <${NavLink} path="/cart">${t("Cart")}${units ? html` <span class="bubble">${units}</span>` : null}<//>
        <${NavLink} path="/orders">${t("Orders")}<//>
        ${me?.roles.includes("admin") && html`<${NavLink} path="/admin">${t("Admin")}<//>`}
      </nav>
      <${SearchBox} key=${pageUrl.value.pathname} />
      <div class="account">
        <button onClick=${changeLanguage}>${language.value === "en" ? "中文" : "English"}</button>
        ${
          me
            ? html`<a class="username" href="#/account" title=${t("Your account")}>${me.username}</a>${" "}<button
                  onClick=${signOut}
                >
                  ${t("Sign out")}
                </button>`
            : html`<a href=${signInLink()}>${t("Sign in")}</a>`
        }
      </div>
    </div>
  </header>`;
}

function SearchBox() {
  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  function search(event) {
    event.preventDefault();
    go(withQuery("/products", { q: String(new FormData(event.currentTarget).get("q")).trim() }));
  }
  const label = t("Search products");
  // Only the product list fills the box from the URL, because the admin's lists also have a parameter `q`.
  const input = pageUrl.value.pathname === "/products" ? ParameterInput : "input";
  return html`<form role="search" onSubmit=${search}>
    <${input} type="search" name="q" maxlength="200" placeholder=${label} aria-label=${label} />
  </form>`;
}

export const Footer = () =>
  html`<footer class="page-width">
    <span>${t("Stampede, the open flash-sale shop")}</span>
    <a href="/docs">${t("API reference")}</a>
  </footer>`;
