/** @import { ComponentType } from "preact" */
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useReturn } from "./lib/hooks.js";
import { html } from "./lib/html.js";
import { Refusal } from "./lib/http.js";
import { language, t } from "./lib/i18n.js";
import { pageUrl, shownSaleId } from "./lib/router.js";
import { user } from "./lib/session.js";
import { Store, useStore } from "./lib/store.js";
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
  [/^\/cart$/, CartPage],
  [/^\/orders$/, OrderList, true],
  [/^\/orders\/(?<id>\w+)$/, OrderPage, true],
  [
    /^\/admin(\/(?<section>sales|products|pictures|ads|orders|payments|accounts|webhooks|tools)|\/sales\/(?<id>\d+))?$/,
    AdminPages,
    true,
  ],
];

function App() {
  const { pathname } = useStore(pageUrl);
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
    if (shown.current === pathname) return;
    shown.current = pathname;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [pathname]);

  const [pattern, page, needsUser] = PAGES.find(([pattern]) => pattern.test(pathname)) ?? [/^/, NotFound];
  return html`
    <${Header} key="header ${session}" />
    <${Notices} key="notices ${session}" />
    <main class="page-width" tabindex="-1" ref=${main}>
      <${needsUser && !me ? SignIn : page} key="${pathname} ${session}" ...${pattern.exec(pathname)?.groups} />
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

user.addEventListener("change", openCart);
render(html`<${App} />`, document.body);
