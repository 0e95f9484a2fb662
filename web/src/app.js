/** @import { ComponentType } from "preact" */
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useReturn } from "./lib/hooks.js";
import { html } from "./lib/html.js";
import { Refusal } from "./lib/http.js";
import { language, t } from "./lib/i18n.js";
import { pageUrl, redirect, shownSaleId } from "./lib/router.js";
import { restoreScroll } from "./lib/scroll.js";
import { loginEnded, user } from "./lib/session.js";
import { Store, useStore } from "./lib/store.js";
import { AccountPage } from "./shop/account.js";
import { ConfirmEmail, ForgotPassword, ResetPassword } from "./shop/account-links.js";
import { openCart, readCart } from "./shop/cart-state.js";
import { CartPage } from "./shop/cart.js";
import { Home } from "./shop/home.js";
import { OrderList, OrderPage } from "./shop/orders.js";
import { ProductList, ProductPage } from "./shop/products.js";
import { SalePage } from "./shop/sale.js";
import { SignIn } from "./shop/sign-in.js";
import { SaleList } from "./shop/timetable.js";
import { Footer, Header } from "./ui/frame.js";
import { Notices } from "./ui/notices.js";
import { loaded, Title } from "./ui/widgets.js";

/**
 * An id goes on into the path of a request, so the patterns let nothing but digits and letters through.
 * @type {[pattern: RegExp, page: ComponentType<any>, needsUser?: boolean][]}
 */
const PAGES = [
  [/^\/$/, Home],
  [/^\/sales$/, SaleList],
  [/^\/sales\/(?<id>\d+)$/, SalePage],
  [/^\/products$/, ProductList],
  [/^\/products\/(?<id>\d+)$/, ProductPage],
  [/^\/(login|(?<register>register))$/, SignIn],
  [/^\/forgot$/, ForgotPassword],
  [/^\/reset$/, ResetPassword],
  [/^\/confirm-email$/, ConfirmEmail],
  [/^\/account$/, AccountPage, true],
  [/^\/cart$/, CartPage],
  [/^\/orders$/, OrderList, true],
  [/^\/orders\/(?<id>\w+)$/, OrderPage, true],
  [
    /^\/admin(\/(?<section>sales|products|pictures|ads|orders|payments|accounts|inbox|webhooks|tools|break)|\/sales\/(?<id>\d+))?$/,
    AdminPages,
    true,
  ],
];

function App() {
  const { pathname, href } = useStore(pageUrl);
  const me = useStore(user);
  // Each session begins with new pages, so that no state of the last user's stays.
  const session = `${me?.id} ${me?.login}`;
  // A sale's page is what a crowd has open, so it does without the cart.
  const readCartIfNeeded = () => void (shownSaleId() || readCart());
  useLayoutEffect(readCartIfNeeded, [Boolean(shownSaleId())]);
  useReturn(readCartIfNeeded);
  document.documentElement.lang = useStore(language);

  // As after loading a page, the keyboard and a screen reader begin at its top.
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const shown = useRef(pathname);
  useLayoutEffect(() => {
    const isNewPage = shown.current !== pathname;
    shown.current = pathname;
    if (isNewPage) main.current?.focus({ preventScroll: true });
    restoreScroll(isNewPage);
  }, [href]);

  const [pattern, page, needsUser] = PAGES.find(([pattern]) => pattern.test(pathname)) ?? [/^/, NotFound];
  // A visitor has a cart too, but a user whose login has ended would take that empty one for their own.
  const asksToSignIn = !me && (needsUser || (loginEnded.value && page === CartPage));
  return html`
    <${Header} key="header ${session}" />
    <${Notices} key="notices ${session}" />
    <main class="page-width" tabindex="-1" ref=${main}>
      <${asksToSignIn ? SignIn : page} key="${pathname} ${session}" ...${pattern.exec(pathname)?.groups} />
    </main>
    <${Footer} />
  `;
}

const adminCode = new Store(/** @type {{ data?: typeof import("./admin/admin.js"), error?: unknown }} */ ({}));

/**
 * The admin's code is loaded when it is first needed, so a shopper never loads it.
 * @param {object} props
 */
function AdminPages(props) {
  useLayoutEffect(() => {
    import("./admin/admin.js").then(
      (data) => adminCode.set({ data }),
      () => adminCode.set({ error: new Refusal(0, { code: "offline" }) }),
    );
  }, []);
  return loaded(useStore(adminCode), ({ Admin }) => html`<${Admin} ...${props} />`);
}

const NotFound = () => html`<${Title} text=${t("There is no such page")} /><a href="#/">${t("Home")}</a>`;

/** The user whose private page the address bar shows. */
let addressOwner = user.value?.id;

/** The next user must not land on the last one's order or filter. Only a user whose login has ended may go on there. */
function leavePrivatePage() {
  if (!user.value && loginEnded.value) return;
  const isPrivate = PAGES.some(([pattern, , needsUser]) => needsUser && pattern.test(pageUrl.value.pathname));
  if (isPrivate && addressOwner && addressOwner !== user.value?.id) redirect("/");
  addressOwner = user.value?.id;
}

user.addEventListener("change", leavePrivatePage);
user.addEventListener("change", openCart);
render(html`<${App} />`, document.body);
