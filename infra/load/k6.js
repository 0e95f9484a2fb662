// A crowd against a new sale, then its audit. See docs/load-testing.md.
//   k6 run -e BUYERS=2000 -e STOCK=100 infra/load/k6.js
import { check, fail, sleep } from 'k6';
import exec from 'k6/execution';
import http from 'k6/http';
import { Counter } from 'k6/metrics';

const SHOP = __ENV.STAMPEDE_URL || `http://127.0.0.1:${__ENV.STAMPEDE_PORT || 8080}`;
const PASSWORD = __ENV.STAMPEDE_ADMIN_PASSWORD || __ENV.STAMPEDE_DEMO_PASSWORD || 'stampede-demo';
const BUYERS = Number(__ENV.BUYERS || 2000);
const STOCK = Number(__ENV.STOCK || 100);
const CONNECTIONS = Number(__ENV.CONNECTIONS || 64);

const ORDERS = Math.min(STOCK, BUYERS);
const SALE_SECONDS = 3600;
const MAX_ATTEMPTS = 90;
// "Sold out" is the shop working, so it must not count as a failed request.
const ANSWERS = http.expectedStatuses(202, 409);

const accepted = new Counter('purchases_accepted');
const soldOut = new Counter('purchases_sold_out');

export const options = {
  scenarios: {
    crowd: { executor: 'shared-iterations', iterations: BUYERS, vus: Math.min(CONNECTIONS, BUYERS) },
  },
  setupTimeout: '5m',
  teardownTimeout: '3m',
  thresholds: {
    checks: ['rate==1'],
    purchases_accepted: [`count==${ORDERS}`],
    purchases_sold_out: [`count==${BUYERS - ORDERS}`],
    // Always true. Naming it makes k6 report the purchases apart from the set-up.
    'http_req_duration{name:purchase}': ['max>=0'],
  },
};

/** @typedef {{saleId: string, tokens: string[]}} Run */

/** @returns {Run} */
export function setup() {
  const admin = signIn();
  /** @type {string[]} */
  let tokens = [];
  while (tokens.length < BUYERS) {
    const count = Math.min(2000, BUYERS - tokens.length);
    tokens = tokens.concat(call('POST', '/api/admin/test-buyers', admin, { count }).tokens);
  }
  const product = call('POST', '/api/admin/products', admin, { name: 'k6 load test', priceCents: 100 });
  const now = Date.parse(call('GET', '/api/sales', admin).serverTime);
  const sale = call('POST', '/api/admin/sales', admin, {
    productId: product.id,
    priceCents: 100,
    stock: STOCK,
    startsAt: new Date(now - 1000),
    endsAt: new Date(now + SALE_SECONDS * 1000),
    payWithinSeconds: SALE_SECONDS,
  });
  return { saleId: sale.id, tokens };
}

/**
 * One buyer's purchase, repeated with the same key until it is answered.
 * @param {Run} run
 */
export default function ({ saleId, tokens }) {
  const buyer = exec.scenario.iterationInTest;
  const buy = () =>
    http.post(`${SHOP}/api/sales/${saleId}/purchases`, null, {
      headers: { Authorization: `Bearer ${tokens[buyer]}`, 'Idempotency-Key': `${saleId}-${buyer}` },
      responseCallback: ANSWERS,
      tags: { name: 'purchase' },
    });

  let reply = buy();
  for (let attempt = 1; attempt < MAX_ATTEMPTS && [0, 429, 503].includes(reply.status); attempt++) {
    sleep(Number(reply.headers['Retry-After'] || 1));
    reply = buy();
  }
  accepted.add(reply.status === 202);
  soldOut.add(reply.status === 409 && reply.json('code') === 'sold_out');
}

/** @param {Run} run */
export function teardown({ saleId }) {
  const admin = signIn();
  const readAudit = () => call('GET', `/api/admin/sales/${saleId}/audit`, admin);
  let audit = readAudit();
  for (let waited = 0; waited < 90 && !(audit.atRest && audit.queued === 0); waited++) {
    sleep(1);
    audit = readAudit();
  }
  console.log(`sale ${saleId}: ${JSON.stringify(audit)}`);
  check(audit, {
    'the audit holds': ({ ok }) => ok,
    'every order is stored': ({ queued, unpaid, paid }) => queued === 0 && unpaid + paid === ORDERS,
  });
  call('POST', `/api/admin/sales/${saleId}/close`, admin);
}

/** @returns {string} the admin's access token */
function signIn() {
  return call('POST', '/api/auth/login', null, { username: 'admin', password: PASSWORD }).accessToken;
}

/**
 * A request that must succeed.
 * @param {string} method
 * @param {string} path
 * @param {?string} token
 * @param {object} [body]
 * @returns {any} the reply's JSON
 */
function call(method, path, token, body) {
  const headers = { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) };
  const reply = http.request(method, SHOP + path, body ? JSON.stringify(body) : null, { headers });
  if (reply.status < 200 || reply.status > 299) {
    fail(`${method} ${SHOP}${path} failed: ${reply.body || reply.error}`);
  }
  return reply.json();
}
