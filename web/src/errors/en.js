/**
 * The page's own English for the errors whose sentence in ErrorCode.java is written for a programmer.
 * @type {Partial<Record<import("../../api/types.js").ErrorCode, string>>}
 */
export const ENGLISH = {
  // Any request
  unauthenticated: "Please sign in again.",
  forbidden: "Only an admin can do that.",
  not_found: "We could not find that.",
  unknown_id: "We could not find that.",
  unknown_route: "We could not find that.",
  rate_limited: "That was a little fast. Wait a moment and try again.",
  internal_error: "Something went wrong on our side. Try again later.",
  unavailable: "The shop is very busy. Try again in a moment.",
  key_reused: "That request was already made in another form. Reload the page.",

  // Accounts
  wrong_password: "That name and password do not match.",
  token_refused: "Please sign in again.",
  refresh_token_refused: "Please sign in again.",
  account_gone: "Please sign in again.",
  too_many_bad_tokens: "Please sign in again.",
  too_many_wrong_passwords: "Too many wrong passwords for this name. Try again in {seconds} s.",
  username_taken: "Somebody already has that name. Choose another.",

  // Purchases
  unknown_sale: "We could not find that.",
  limit_reached: "That is more than one shopper may have in this sale.",
  sold_out: "Just sold out. Join the line, and the next one that comes back may be yours.",
  backlogged: "The shop is very busy. Try again in a moment.",
  outcome_unknown: "We could not confirm that. Try again: it will not count twice.",
  not_waiting: "Your turn has already come, so you are no longer in line.",
  account_too_new: "Your account is too new for this sale.",
  unknown_code: "This sale has no such code. Check it and try again.",

  // Making and editing sales
  limit_differs: "The limit for each shopper must be {limit}, as in the sale that shares it.",
  purchase_too_dear: "One order can be {maxCents} at most. Lower the price, or the limit for each shopper.",
  too_much_for_stock_mode: "Stock that is kept this way can have {max} units at most.",
  sale_year_out_of_range: "The start and the end must lie between the years 1970 and 2200.",
  line_opens_too_late: "The draw must open between the year 1970 and the sale's start.",
  end_in_the_past: "The end must be in the future. To end the sale now, close it.",
  already_started: "The sale has started, so only its end can change. Restock it to add units.",
  not_enough_inventory: "The stock of {name} is {missing} short. Restock it, or ask for fewer units.",

  // Products, the cart and checkout
  wrong_charset: "The file is not {charset} text. Choose its encoding above. Chinese Excel saves CSV as GBK.",
  variant_required: "That product has options now. Choose one on its page.",
  stock_changed: "The stock has just changed to {now}, so nothing was saved. Save again if your figure is still right.",
  catalog_busy: "The shop is very busy. Try again in a moment.",
  cart_empty: "Your cart is empty.",
  cart_full: "Your cart is full. Remove something first.",
  too_many_units: "That is more of one product than a cart can hold.",
  cart_changed: "Your cart was changed somewhere else. Look it over, then try again.",
  quantity_changed: "Your cart was changed somewhere else. Look it over, then try again.",
  out_of_stock: "Some of your cart cannot be bought now. Lower or remove the marked lines.",
  price_changed: "A price has changed. Check the new total, then check out again.",

  // Orders and payments
  not_an_order_id: "Give the order's whole number, which has 28 characters.",
  order_closing: "This order can no longer be paid or changed.",
  payments_off: "This shop does not take payments yet.",
  provider_refused:
    "WeChat Pay refused to start this payment. The time to pay keeps running. Try another way to pay, or tell the shop.",
  day_out_of_range: "The day must be from {first} to {last}. WeChat Pay keeps bills for three months.",

  // Shipping and webhooks
  other_shipment:
    "Somebody else has recorded another shipment for this order, so yours was not saved. Replace it only if it is wrong.",
  address_changed:
    "The buyer has changed the address, so nothing was saved. Check the label against the new address, then save again.",
  shipping_on_hold: "This order is on hold after a restore. Do not send its parcel yet.",
  not_a_webhook_url: "The address must begin with http:// or https://, and have no username in it.",
  unknown_host: "The host {host} cannot be found.",
};
