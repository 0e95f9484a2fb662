# The plain contract, which `grade` uses without --adapter. docs/grading.md describes both.
sale:
  request: POST /sales
  body: '{"stock": ${stock}}'
  save: {sale: id}

purchase:
  request: POST /sales/${sale}/purchases
  headers:
    X-Buyer: ${buyer}
    Idempotency-Key: ${key}
  won: {httpStatus: 2xx}
  orderId: orderId
  soldOut: {httpStatus: 409, code: sold_out}
  limitReached: {httpStatus: 409, code: limit_reached}

orders:
  request: GET /sales/${sale}/orders

cancel:
  request: DELETE /orders/${order}

# The rest is only for the course's stages.
mysql: ${GRADE_MYSQL:}

expiringSale:
  request: POST /sales
  body: '{"stock": ${stock}, "payWithinSeconds": ${payWithin}}'
  save: {sale: id}

pay:
  request: POST /orders/${order}/payment
