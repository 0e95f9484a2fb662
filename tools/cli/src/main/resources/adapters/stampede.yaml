# This shop, in demo mode.
setup:
  - request: POST /api/auth/login
    body: '{"username": "admin", "password": "${STAMPEDE_ADMIN_PASSWORD:stampede-demo}"}'
    save: {admin: accessToken}
  - request: POST /api/admin/products
    headers: &admin
      Authorization: Bearer ${admin}
    body: '{"name": "Graded", "priceCents": 100, "onSale": false}'
    save: {product: id}

tokens:
  request: POST /api/admin/test-buyers
  headers: *admin
  body: '{"count": ${count}}'
  list: tokens

eachBuyer:
  request: GET /api/auth/me
  headers: &buyer
    Authorization: Bearer ${token}
  save: {buyer: id}

sale:
  - request: POST /api/admin/sales
    headers: *admin
    body: >-
      {"productId": "${product}", "priceCents": 100, "stock": ${stock}, "limitPerBuyer": 1,
       "startsAt": "${start}", "endsAt": "${end}", "payWithinSeconds": 3600}
    save: {sale: id}
  - request: PUT /api/admin/orders/test-sales/${sale}
    headers: *admin

close:
  request: POST /api/admin/sales/${sale}/close
  headers: *admin

purchase:
  request: POST /api/sales/${sale}/purchases
  headers:
    Authorization: Bearer ${token}
    Idempotency-Key: ${key}
  won: {httpStatus: 202}
  orderId: id
  soldOut: {code: sold_out}
  limitReached: {code: limit_reached}

orders:
  request: GET /api/admin/orders?saleId=${sale}&status=unpaid&limit=200&cursor=${page}
  headers: *admin
  list: items
  orderId: id
  buyer: buyerId
  nextPage: next

cancel:
  request: POST /api/orders/${order}/cancel
  headers: *buyer
