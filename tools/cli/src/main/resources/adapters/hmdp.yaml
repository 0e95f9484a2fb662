# The API of the hmdp course (黑马点评). Set HMDP_MYSQL and HMDP_REDIS, or edit a copy of this file.
# It adds vouchers, orders and logins to that database and that Redis.
mysql: ${HMDP_MYSQL:jdbc:mysql://127.0.0.1:3306/hmdp?user=root}
redis: ${HMDP_REDIS:redis://127.0.0.1:6379}

# A login is a hash in Redis, so the buyers need no text messages. Their ids are far from those of real users.
firstBuyer: 900000001
eachBuyer:
  - redis: HSET login:token:${token} id ${buyer} nickName buyer
  - redis: EXPIRE login:token:${token} 3600

sale:
  request: POST /voucher/seckill
  body: >-
    {"shopId": 1, "title": "Stampede", "payValue": 100, "actualValue": 200, "type": 1, "stock": ${stock},
     "beginTime": "2020-01-01T00:00:00", "endTime": "2037-01-01T00:00:00"}
  save: {sale: data}

purchase:
  request: POST /voucher-order/seckill/${sale}
  headers:
    authorization: ${token}
  won: {success: true}
  orderId: data
  # The wording differs from one learner's copy to the next.
  soldOut: {success: false, bodyContains: 库存}
  limitReached: {success: false, bodyContains: [重复, 一人一单, 购买过]}

orders:
  sql: SELECT id AS orderId, user_id AS buyer FROM tb_voucher_order WHERE voucher_id = ${sale}
