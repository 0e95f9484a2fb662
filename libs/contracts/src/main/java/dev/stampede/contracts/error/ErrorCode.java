package dev.stampede.contracts.error;

import dev.stampede.contracts.WireName;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Every error that the shop reports, with its English sentence. In JSON a code is its name in lower case.
 *
 * <p>An entry with a status is a general code, which programs rely on. An entry that names a general code is one cause
 * of it, and stands in a problem's {@code errors}. The pages make their own sentence from the code and the arguments, so
 * a new entry also needs a translation: see {@code docs/contributing.md}.
 *
 * <p>Programs rely on the codes, and some are stored in MySQL. So never rename or remove one.
 *
 * <p>Give the arguments in the order of their placeholders: {@code TOO_LONG.exception("name", 200)}.
 */
@SuppressWarnings("ImmutableEnumChecker") // The list of placeholders cannot be changed.
public enum ErrorCode implements WireName {

    // The general codes
    INVALID_REQUEST(400, "The request is not valid."),
    UNAUTHENTICATED(401, "Sign in first, and send the access token as \"Authorization: Bearer TOKEN\"."),
    FORBIDDEN(403, "This route needs the admin role."),
    NOT_FOUND(404, "There is no such thing."),
    TOO_LARGE(413, "The request is too large."),
    RATE_LIMITED(429, "Too many requests. Wait for as many seconds as Retry-After says."),
    INTERNAL_ERROR(500, "The shop has a bug. The service's log has the details."),
    UNAVAILABLE(503, "Too many people are asking for this at once. Wait for as many seconds as Retry-After says."),

    // Any request
    UNKNOWN_ID(NOT_FOUND, "There is no {kind} with the id {id}."),
    UNKNOWN_ROUTE(NOT_FOUND, "No route or id is spelt like {path}."),
    BAD_ENCODING(INVALID_REQUEST, "The address must be percent-encoded. {cause}"),
    BAD_QUERY(INVALID_REQUEST, "A query or a form must be name=value pairs in percent-encoded UTF-8."),
    UNKNOWN_PARAMETER(INVALID_REQUEST, "{field} is not a parameter here. These are: {known}."),
    INDEXED_PARAMETER(INVALID_REQUEST, "{field} is not a parameter here. Write {plainName} without an index."),
    REPEATED_PARAMETER(INVALID_REQUEST, "{field} must be given only once."),
    BAD_CURSOR(INVALID_REQUEST, "cursor must be the \"next\" of an earlier page of this list."),
    BAD_IDEMPOTENCY_KEY(INVALID_REQUEST, "Idempotency-Key must be 1 to 128 printable ASCII characters."),
    KEY_REUSED(422, "You have already used this Idempotency-Key with a different body."),
    BODY_MISSING(INVALID_REQUEST, "The request needs a JSON object as its body."),
    BODY_NOT_AN_OBJECT(INVALID_REQUEST, "The body must be one JSON object."),
    BODY_NOT_JSON(INVALID_REQUEST, "The body is not valid JSON: {cause}"),
    BODY_CUT_SHORT(INVALID_REQUEST, "The body broke off before its end."),
    BODY_TOO_SLOW(408, INVALID_REQUEST, "The body must arrive within 10 seconds."),
    BODY_TOO_LARGE(TOO_LARGE, "The body must be at most {bytes} bytes."),
    FILE_TOO_LARGE(TOO_LARGE, "The file must be at most {megabytes} MB."),
    WRONG_CONTENT_TYPE(415, INVALID_REQUEST, "Send the body with \"Content-Type: application/json\"."),
    NOT_MULTIPART(415, INVALID_REQUEST, "The Content-Type says multipart, but the body is not. Leave that header out."),
    SERVICE_NOT_ANSWERING(UNAVAILABLE, "The {service} service is not answering. Try again in a moment."),
    DATABASE_NOT_ANSWERING(UNAVAILABLE, "The shop cannot reach its database just now. Try again in a moment."),
    TOO_MANY_LARGE_REPLIES(UNAVAILABLE, "Too many large replies are being sent. Try again in a moment."),

    // Any field
    UNKNOWN_FIELD(INVALID_REQUEST, "{field} is not a field here. These are: {known}."),
    REQUIRED(INVALID_REQUEST, "{field} is required."),
    INVALID_VALUE(INVALID_REQUEST, "{field} {rule}."),
    TOO_SMALL(INVALID_REQUEST, "{field} must be greater than or equal to {min}."),
    TOO_BIG(INVALID_REQUEST, "{field} must be less than or equal to {max}."),
    NOT_BETWEEN(INVALID_REQUEST, "{field} must be from {min} to {max}."),
    OUT_OF_RANGE(INVALID_REQUEST, "{field} is out of range."),
    TOO_SHORT(INVALID_REQUEST, "{field} must have at least {min} characters."),
    TOO_LONG(INVALID_REQUEST, "{field} must have at most {max} characters."),
    WRONG_LENGTH(INVALID_REQUEST, "{field} must have {min} to {max} characters."),
    NOT_A_WHOLE_NUMBER(INVALID_REQUEST, "{field} must be a whole number."),
    NOT_A_NUMBER(INVALID_REQUEST, "{field} must be a number."),
    NOT_A_BOOLEAN(INVALID_REQUEST, "{field} must be true or false."),
    NOT_TEXT(INVALID_REQUEST, "{field} must be text."),
    NOT_A_TIME(INVALID_REQUEST, "{field} must be a time with its offset, such as 2030-01-31T20:00:00+08:00."),
    NOT_A_CHOICE(INVALID_REQUEST, "{field} must be one of {choices}."),
    WRONG_TYPE(INVALID_REQUEST, "{field} must be of another type."),
    BROKEN_UNICODE(INVALID_REQUEST, "{field} must be valid Unicode, but it has half of a surrogate pair."),
    NOTHING_VISIBLE(INVALID_REQUEST, "{field} must have a visible character."),
    CONTROL_CHARACTERS(INVALID_REQUEST, "{field} must have no control characters."),
    INVISIBLE_CHARACTERS(INVALID_REQUEST, "{field} must not contain control or invisible characters."),
    NOT_A_LINK(INVALID_REQUEST, "{field} must be an http(s) address or a path."),
    YEAR_OUT_OF_RANGE(INVALID_REQUEST, "{field} must be in the years {firstYear} to {lastYear}."),
    NOT_AFTER(INVALID_REQUEST, "{field} must be after {otherField}."),

    // Accounts
    WRONG_PASSWORD(UNAUTHENTICATED, "The username or the password is wrong."),
    TOKEN_REFUSED(UNAUTHENTICATED, "The access token was refused: {cause}"),
    REFRESH_TOKEN_REFUSED(UNAUTHENTICATED, "The refresh token is unknown, expired or already used. Sign in again."),
    ACCOUNT_GONE(UNAUTHENTICATED, "The token's account no longer exists."),
    TOO_MANY_WRONG_PASSWORDS(RATE_LIMITED, "This name has had too many wrong passwords. Try again in {seconds} s."),
    TOO_MANY_BAD_TOKENS(
            RATE_LIMITED, "The access token was refused, like too many others from this address. Get a new token."),
    TOO_MANY_SIGN_INS(UNAVAILABLE, "Too many people are signing in at once. Try again in a moment."),
    USERNAME_TAKEN(409, "Somebody already has this username."),
    WRONG_CURRENT_PASSWORD(403, "The current password is wrong."),
    PASSWORD_IS_A_SETTING(
            409,
            "This login is built in, and its password is a setting of the shop. So it cannot be changed, reset or erased here, and has no e-mail address."),
    TOO_MANY_ACCOUNT_CHANGES(RATE_LIMITED, "This account has been changed too often. Try again in {seconds} s."),
    NOT_AN_EMAIL_ADDRESS(INVALID_REQUEST, "{field} must be one e-mail address."),
    NOT_A_TIME_ZONE(INVALID_REQUEST, "{field} must be a time zone, such as Asia/Shanghai."),
    EMAIL_TAKEN(409, "Another account has this e-mail address. Remove it there first."),
    MAIL_OFF(409, "This shop sends no mail."),
    LINK_INVALID(INVALID_REQUEST, "The link is unknown, used or expired. Ask for a new one."),
    ORDERS_OPEN(
            409,
            "An order still waits for its payment, its parcel or its refund. The account can be erased after that."),
    BLOCKED(403, "This account is blocked."),
    IS_ADMIN(409, "An admin cannot be blocked."),
    TOO_MANY_BLOCKED(409, "{max} accounts are blocked. Unblock some first."),

    // Purchases
    UNKNOWN_SALE(NOT_FOUND, "There is no sale with this id."),
    NOT_STARTED(409, "The sale has not started yet."),
    ENDED(409, "The sale has ended."),
    LIMIT_REACHED(409, "This would take you past the sale's limit per buyer, or put you in its line twice."),
    NOT_ENOUGH_STOCK(409, "Fewer units are left than you asked for."),
    SOLD_OUT(409, "The sale is sold out."),
    LOADING(UNAVAILABLE, "The sale is being loaded. Try again in a moment."),
    BACKLOGGED(UNAVAILABLE, "Too many orders are waiting to be stored. Try again in a moment."),
    OVERLOADED(UNAVAILABLE, "Too many purchases are waiting. Try again in a moment."),
    OUTCOME_UNKNOWN(
            UNAVAILABLE, "The outcome is not known. Repeat the purchase with the same Idempotency-Key to learn it."),
    PURCHASE_NOT_POSTED(405, INVALID_REQUEST, "A purchase is a POST."),

    // The line, tickets and invitations
    LINE_FULL(409, "The line is full."),
    LINE_IS_FOR_ONE_UNIT(INVALID_REQUEST, "A place in line is for one unit, so wait needs a quantity of 1."),
    NOT_WAITING(409, "The ticket already has its unit. To give it back, cancel its order."),
    CURSOR_OUTDATED(
            INVALID_REQUEST, "The sale has been archived since this cursor was made. Start from the first page."),
    TOO_MANY_OWN_STREAMS(RATE_LIMITED, "You have {max} streams open. Close one, or poll."),
    TOO_MANY_STREAMS(UNAVAILABLE, "Too many streams are open. Poll the list of tickets instead."),
    ACCOUNT_TOO_NEW(403, "This sale is for accounts that were made before {time}."),
    NOT_INVITED(403, "This sale is by invitation. Enter your code first."),
    UNKNOWN_CODE(404, "This sale has no such invitation code."),
    CODE_USED(409, "Somebody else has used this code."),
    TOO_MANY_GUESSES(RATE_LIMITED, "You have tried too many codes. Wait a minute."),

    // Making and editing sales
    TOO_MANY_SALES(409, "{max} sales are open or coming. Close some first."),
    TOO_MANY_SIBLINGS(TOO_MANY_SALES, "At most {max} sales can share a limit."),
    LIMIT_DIFFERS(INVALID_REQUEST, "limitPerBuyer must be {limit}, as in the sale that shares it."),
    SIBLINGS_CANNOT_CHANGE(
            INVALID_REQUEST, "sharesLimitWith cannot change. Make a new sale with it, and close this one."),
    PURCHASE_TOO_DEAR(
            INVALID_REQUEST,
            "One order can be {maxCents} cents at most, and a purchase of {units} would cost more. Lower priceCents or limitPerBuyer."),
    TOO_MUCH_FOR_STOCK_MODE(INVALID_REQUEST, "The stock of a {mode} sale must be at most {max}."),
    SALE_YEAR_OUT_OF_RANGE(INVALID_REQUEST, "startsAt and endsAt must lie between the years 1970 and 2200."),
    LINE_OPENS_TOO_LATE(INVALID_REQUEST, "lineOpensAt must lie between the year 1970 and startsAt."),
    END_IN_THE_PAST(INVALID_REQUEST, "endsAt must be in the future. To end the sale now, close it."),
    ALREADY_STARTED(409, "The sale has started, so only endsAt can change. Restock it to add units."),
    SIBLING_STARTED(ALREADY_STARTED, "Sale {saleId} would change too, and has started."),
    LINE_IN_USE(409, "While buyers wait in line, {field} cannot change."),
    CANNOT_RISE(LINE_IN_USE, "While buyers wait in line, {field} cannot rise."),
    CANNOT_FALL(LINE_IN_USE, "While buyers wait in line, {field} cannot fall."),
    CANNOT_MOVE(LINE_IN_USE, "While buyers wait in line, {field} cannot move."),
    CANNOT_BE_EARLIER(LINE_IN_USE, "While buyers wait in line, {field} cannot be earlier."),
    CANNOT_BE_LATER(LINE_IN_USE, "While buyers wait in line, {field} cannot be later, or be removed."),
    ONE_PRODUCT_FOR_SIBLINGS(
            INVALID_REQUEST, "Each sibling has its own product, so productId changes in one sale at a time."),
    NOT_ENOUGH_INVENTORY(
            409,
            "The inventory of {name} is {missing} short. Restock the product, ask for fewer units, or set fromInventory to false."),
    SAVED_BUT_NOT_LOADED(UNAVAILABLE, "The change is saved, and takes effect once the sale is loaded."),
    TICKETS_NOT_BEING_STORED(UNAVAILABLE, "The sale's tickets are not being stored, so it was left as it is."),
    NOT_STORABLE(409, "The entry still cannot be stored: {cause}"),

    // Products, pictures and ads
    BAD_ID_LIST(INVALID_REQUEST, "ids must be up to {max} product ids, separated by commas."),
    SKU_TAKEN(409, "Another product has this SKU."),
    VARIANT_REQUIRED(409, "{name} has variants. Choose one of them."),
    PARENT_IS_A_VARIANT(INVALID_REQUEST, "variantOf must be another product, which is not a variant itself."),
    HAS_VARIANTS(INVALID_REQUEST, "A product that has variants cannot have a variantOf."),
    OPTION_MISSING(INVALID_REQUEST, "A variant needs an option, such as its size."),
    OPTION_REPEATED(INVALID_REQUEST, "Another variant of this product has the option \"{option}\" too."),
    PRODUCT_IN_SALE(
            409,
            "{name} is in a flash sale, whose buyers could not choose a variant. Close the sale first, or give the product an option of its own."),
    STOCK_CHANGED(409, "The stock is {now} by now, not {was}."),
    NOT_A_PICTURE(415, INVALID_REQUEST, "The file is not a PNG, JPEG, GIF or WebP picture."),
    TOO_MANY_PIXELS(
            INVALID_REQUEST,
            "The picture has {width} × {height} pixels. It may have 25 million, and {maxSide} on a side."),
    WEBP_TOO_LARGE(
            INVALID_REQUEST,
            "A WebP picture that is lossless, transparent or animated may have {max} pixels. Make it smaller, or save it as PNG."),
    PICTURE_DAMAGED(INVALID_REQUEST, "The picture is damaged or cut short."),
    PICTURE_IN_USE(409, "The ad \"{title}\" shows this picture. Change or delete the ad first."),
    NOT_A_POSITION(INVALID_REQUEST, "{field} must be 1 to 32 of a-z, 0-9, - and _."),
    CATALOG_BUSY(UNAVAILABLE, "The catalog's database is busy or away. Try again in a moment."),
    TOO_MANY_PICTURES_SENT(UNAVAILABLE, "Too many pictures are being sent. Try again in a moment."),
    SEARCH_NOT_READY(UNAVAILABLE, "The search index is being built. Try again in a moment."),

    // Importing a spreadsheet. Here a field is a column.
    UNKNOWN_FILE_TYPE(INVALID_REQUEST, "The Content-Type \"{type}\" is malformed, or names an unknown charset."),
    WRONG_CHARSET(
            INVALID_REQUEST,
            "The file is not {charset} text. Name its encoding, as in \"Content-Type: text/csv; charset=GBK\", or send an .xlsx file with its own media type."),
    NOT_A_WORKBOOK(INVALID_REQUEST, "The file is not an .xlsx workbook, or it is damaged or has a password."),
    WORKBOOK_TOO_LARGE(
            INVALID_REQUEST,
            "A workbook may unpack to {megabytes} MB, with {textMegabytes} MB of different texts. Split it, or save it as CSV."),
    NO_KNOWN_HEADINGS(
            INVALID_REQUEST,
            "No row has headings that the shop knows, such as {columns}. Check the encoding, or say which column is which."),
    COLUMN_MISSING(INVALID_REQUEST, "The column {field} is missing."),
    COLUMN_TWICE(INVALID_REQUEST, "The column {field} is there twice."),
    HEADING_NOT_IN_YUAN(INVALID_REQUEST, "The heading of the prices names a unit other than yuan."),
    TOO_MANY_ROWS(INVALID_REQUEST, "The file has too many rows."),
    TOO_MANY_PRODUCTS(INVALID_REQUEST, "A file may have {max} products. Split it in two."),
    ROW_BROKEN(INVALID_REQUEST, "The row is too long, or has a quotation mark that is out of place or never closed."),
    CELL_WITHOUT_HEADING(
            INVALID_REQUEST,
            "The row has a cell under no heading. A cell that contains the separator must be in quotation marks."),
    CELL_HAS_CONTROL_CHARACTER(INVALID_REQUEST, "{field} has a line break or another control character."),
    TOTALS_ROW(INVALID_REQUEST, "This is a totals row. Delete it, or leave it out."),
    CELL_EMPTY(INVALID_REQUEST, "{field} is empty."),
    CELL_CLEARED(INVALID_REQUEST, "{field} cannot be cleared. Leave the cell empty to keep it."),
    CELL_SHORTENED(
            INVALID_REQUEST, "{field} is a long number that the spreadsheet has shortened. Format the column as text."),
    CELL_NOT_A_NUMBER(INVALID_REQUEST, "{field} \"{text}\" is not a number."),
    CELL_TOO_LONG(INVALID_REQUEST, "{field} \"{text}\" is too long for a number."),
    CELL_NOT_WHOLE(INVALID_REQUEST, "{field} \"{text}\" is not a whole number."),
    CELL_NEGATIVE(INVALID_REQUEST, "{field} \"{text}\" is negative."),
    CELL_AMBIGUOUS(
            INVALID_REQUEST,
            "{field} \"{text}\" could have decimals or a thousands separator. Write it without the separator."),
    CELL_TOO_EXACT(INVALID_REQUEST, "{field} \"{text}\" has more than two decimals."),
    CELL_NOT_IN_YUAN(INVALID_REQUEST, "{field} \"{text}\" is not in yuan, which is the shop's only currency."),
    PRICE_OUT_OF_RANGE(INVALID_REQUEST, "price must be from 0.01 to {maxYuan} yuan."),
    SKU_REPEATED(INVALID_REQUEST, "sku is the same as in row {row}."),
    UNKNOWN_SKU(INVALID_REQUEST, "No product has the SKU \"{sku}\". A new one needs a name and a price."),
    UNKNOWN_PARENT_SKU(INVALID_REQUEST, "variant_of \"{sku}\" is the SKU of no product."),
    PARENT_SKU_IS_A_VARIANT(INVALID_REQUEST, "variant_of \"{sku}\" is a variant itself."),
    ROW_HAS_VARIANTS(INVALID_REQUEST, "This product has variants, so it cannot be one."),
    STOCK_MOVED(
            INVALID_REQUEST,
            "stock was {was} at the export, and has changed since. It is {now} now. Export again, or empty this cell."),
    SKU_JUST_TAKEN(SKU_TAKEN, "One of the SKUs was made by somebody else just now. Nothing was imported; try again."),

    // The cart and checkout
    NOT_ON_SALE(409, "{name} is no longer on sale."),
    CART_EMPTY(409, "There is nothing in the cart."),
    CART_FULL(409, "A cart holds at most {max} products."),
    TOO_MANY_UNITS(409, "A cart holds at most {max} units of one product."),
    CART_CHANGED(409, "The cart has changed since that revision. Read it again."),
    QUANTITY_CHANGED(CART_CHANGED, "The line no longer has the quantity that you saw."),
    NO_ROOM_FOR_CARTS(UNAVAILABLE, "The shop has no room for more in carts just now. Try again later."),
    OUT_OF_STOCK(409, "{name}: {left} left, and the cart has {quantity}."),
    OFF_SALE_IN_CART(OUT_OF_STOCK, "{name} is no longer on sale. Take it out of the cart."),
    PRICE_CHANGED(409, "The total is now {totalCents} cents, not {expectedCents}."),
    AMOUNT_TOO_LARGE(409, "One order can be {maxCents} cents at most."),

    // Orders and payments
    NOT_AN_ORDER_ID(INVALID_REQUEST, "orderId must be an order's whole number, which has 28 characters."),
    TOO_MANY_NAMES_MATCH(INVALID_REQUEST, "More than {max} accounts have that in their name. Give more of it."),
    ALREADY_PAID(409, "The order is already paid."),
    PAID_BEFORE_CANCEL(ALREADY_PAID, "The order is paid, so it cannot be cancelled."),
    ORDER_CLOSED(409, "The order is {status}, so it cannot be paid."),
    ORDER_CLOSING(ORDER_CLOSED, "The order is overdue or being cancelled."),
    NOT_PAID(409, "The order is {status}, so there is nothing to refund."),
    NOT_A_REFUND_NUMBER(INVALID_REQUEST, "{field} must be 1 to 64 letters, digits or signs from _-|*@."),
    TOO_MANY_CHANGES(409, "The way to pay has changed too often. Use the last one again."),
    PAYMENTS_OFF(503, "This shop has no WeChat Pay merchant set up."),
    PROVIDER_REFUSED(503, "The payment could not be started."),
    PAYMENT_NOT_STARTED(UNAVAILABLE, "The payment could not be started."),
    CANCEL_PENDING(UNAVAILABLE, "The order will be cancelled once it is known to be unpaid."),
    DAY_OUT_OF_RANGE(INVALID_REQUEST, "day must be from {first} to {last}. WeChat Pay keeps bills for three months."),
    RECONCILIATION_RUNNING(409, "A bill is being reconciled already. Try again when that has ended."),
    BILL_UNAVAILABLE(409, "The bill cannot be had."),

    // Why a call to the payment provider, a payment or a refund does not get on
    PROVIDER_BUSY(UNAVAILABLE, "Too many calls are waiting for WeChat Pay."),
    PROVIDER_UNREACHABLE(UNAVAILABLE, "WeChat Pay cannot be reached."),
    PROVIDER_TOO_SLOW(UNAVAILABLE, "WeChat Pay did not answer in time."),
    PROVIDER_UNREADABLE(UNAVAILABLE, "WeChat Pay gave an answer that is unreadable or not signed."),
    PROVIDER_STATUS(UNAVAILABLE, "WeChat Pay answered {httpStatus}."),
    PROVIDER_ERROR(UNAVAILABLE, "WeChat Pay answered {httpStatus} {providerCode}: {message}"),
    PAYMENT_INCOMPLETE(UNAVAILABLE, "The payment's record is incomplete."),
    PAYMENT_NOT_OURS(UNAVAILABLE, "The payment's {name} is {value}, which is not this shop's."),
    WRONG_AMOUNT(UNAVAILABLE, "The payment's amount is {paidCents} cents, and the order's {totalCents}."),
    TRADE_NOT_CLOSED(UNAVAILABLE, "WeChat Pay has not closed it. The buyer may be paying just now."),
    CALLBACK_REFUSED(UNAVAILABLE, "{cause}"),
    REFUND_CLOSED(UNAVAILABLE, "The refund is CLOSED. Refund the order again to repeat it."),
    EXTRA_REFUND_CLOSED(
            UNAVAILABLE, "The refund of the extra payment {tradeNumber} is CLOSED. The shop will make it again."),
    REFUND_ABNORMAL(UNAVAILABLE, "The refund is ABNORMAL. Settle it in WeChat Pay's merchant platform."),
    REFUNDED_OUTSIDE(UNAVAILABLE, "A refund was made outside the shop. The daily bill will confirm it."),
    REFUNDED_IN_PART(
            UNAVAILABLE,
            "Only {refundedCents} of {totalCents} cents were refunded outside the shop. Refund the rest in WeChat Pay's merchant platform."),
    BILL_NOT_READY(
            UNAVAILABLE,
            "WeChat Pay has not made that day's bill yet. It is ready at 10:00 China time on the next day."),
    BILL_NOT_SAVED(UNAVAILABLE, "The bill could not be downloaded to a temporary file: {cause}"),
    BILL_HASH_DIFFERS(UNAVAILABLE, "The downloaded bill does not match WeChat Pay's hash of it."),
    BILL_COLUMN_MISSING(UNAVAILABLE, "WeChat Pay's bill is unreadable: it has no column {heading}."),
    BILL_LINE_SHORT(UNAVAILABLE, "WeChat Pay's bill is unreadable: a line has too few values."),
    BILL_LINE_MALFORMED(
            UNAVAILABLE, "WeChat Pay's bill is unreadable: the trade {tradeNumber} has a malformed time or amount."),

    // The phone of the payment sandbox
    UNKNOWN_PAYMENT_CODE(NOT_FOUND, "The sandbox has given out no such code."),
    TRADE_CLOSED(409, "The shop has closed this payment."),
    CODE_EXPIRED(409, "The time to pay with this code has run out."),
    CODE_VOID(409, "A newer code has replaced this one."),

    // Shipping
    NOT_A_PHONE_NUMBER(INVALID_REQUEST, "{field} must be a phone number."),
    NOTHING_TO_SEND(ORDER_CLOSED, "The order is {status}, so nothing will be sent."),
    NOT_SHIPPABLE(NOT_PAID, "The order is {status}, and only a paid one is shipped."),
    ALREADY_SHIPPED(409, "The order has been shipped, so its address cannot change."),
    OTHER_SHIPMENT(
            ALREADY_SHIPPED, "The order has another shipment already. Look at it, and correct it if it is wrong."),
    ADDRESS_CHANGED(409, "The buyer has changed the address. Check the label against the new one."),
    ADDRESS_REVISION_NEEDED(
            ADDRESS_CHANGED,
            "The buyer has changed the address since paying. Check the label, and send the order's addressRevision."),
    SHIPPING_ON_HOLD(
            409,
            "Shipping is on hold after a restore. Record the parcels that have left since the backup, and then lift the hold."),
    PAYMENT_NOT_CONFIRMED(SHIPPING_ON_HOLD, "The payment provider has not confirmed this order since the restore."),
    TOO_MANY_PARCELS(INVALID_REQUEST, "A file may have {max} parcels. Split it in two."),
    UNKNOWN_ORDER(INVALID_REQUEST, "No order has the number \"{text}\"."),
    ORDER_REPEATED(INVALID_REQUEST, "Row {row} gives this order another parcel."),
    TRACKING_NUMBER_REPEATED(INVALID_REQUEST, "Order {orderId} has the same tracking number."),
    PAYMENTS_UNCHECKED(
            409,
            "The payment provider has not said yet which orders were paid since the backup. Wait, and look at the held orders again."),

    // Webhooks
    TOO_MANY_WEBHOOKS(409, "There are {max} webhooks already. Delete one first."),
    NOT_A_WEBHOOK_URL(INVALID_REQUEST, "url must be an http(s) address, with no username in it."),
    UNKNOWN_HOST(INVALID_REQUEST, "url names the host {host}, which cannot be found."),
    PRIVATE_HOST(
            INVALID_REQUEST,
            "{host} has a private address. The setting order.webhooks.allow-private-addresses allows those."),
    HTTPS_NEEDED(
            INVALID_REQUEST,
            "{host} is a public host, so it needs https. Plain http would send buyers' addresses unencrypted."),
    RECEIVER_GONE(UNAVAILABLE, "The receiver answered 410, so it wants no more messages."),
    RECEIVER_REFUSED(UNAVAILABLE, "The receiver answered {httpStatus}."),
    RECEIVER_REDIRECTED(UNAVAILABLE, "The receiver answered {httpStatus}, and redirects are not followed."),
    RECEIVER_SILENT(UNAVAILABLE, "The receiver did not answer: {cause}"),
    MESSAGE_NOT_SENT(UNAVAILABLE, "The message could not be sent: {cause}"),

    // What an audit can find
    OVERSOLD(INTERNAL_ERROR, "Oversold: orders hold {ordered} units of {total}."),
    REDIS_COUNT_IMPOSSIBLE(INTERNAL_ERROR, "Redis has {available} units on sale and {queued} queued, of {total}."),
    UNITS_DO_NOT_ADD_UP(INTERNAL_ERROR, "Available, queued and ordered units come to {found}, not {expected}."),
    QUEUE_LOST(INTERNAL_ERROR, "{queued} units are queued, but their stream is empty."),
    SALE_ONLY_IN_REDIS(
            INTERNAL_ERROR,
            "Redis had this sale, but MySQL did not know it, so it was closed. Audit it, then repair it."),
    FLAGS_DIFFER(INTERNAL_ERROR, "Units in orders flagged as holding stock: {found}, not {expected}."),
    LEDGER_DIFFERS(INTERNAL_ERROR, "Units held according to the ledger: {found}, not {expected}."),
    BUYER_GUARD_DIFFERS(INTERNAL_ERROR, "Units held according to the buyer guard: {found}, not {expected}."),
    BUYERS_OVER_LIMIT(INTERNAL_ERROR, "Buyers over the limit: {found}, not {expected}."),
    SERIALS_SOLD_TWICE(INTERNAL_ERROR, "Serials sold twice: {found}, not {expected}."),
    DEAD_LETTERS(INTERNAL_ERROR, "Stream entries in the table set_aside: {found}, not {expected}."),
    PAYMENTS_NOT_AUDITED(INTERNAL_ERROR, "The payments could not be checked."),
    MONEY_MISSING(INTERNAL_ERROR, "Order {orderId} is {status}, but the provider has had no money for it."),
    MONEY_DIFFERS(
            INTERNAL_ERROR,
            "Order {orderId} is {status}, but the provider had {paidCents} cents for it, not {totalCents}."),
    MONEY_KEPT(INTERNAL_ERROR, "Order {orderId} is {status}, but the provider has its money."),
    MONEY_REFUNDED(INTERNAL_ERROR, "Order {orderId} is {status}, but the provider has refunded it."),
    REFUND_STOPPED(INTERNAL_ERROR, "Order {orderId} is {status}, but its refund has stopped."),
    REFUND_INCOMPLETE(
            INTERNAL_ERROR, "Order {orderId} is {status}, but the provider has not given all of its money back."),
    REPLACED_TRADE_PAID(
            INTERNAL_ERROR,
            "Order {orderId} is {status}, but the provider has money for its replaced trade {tradeNumber}."),

    // The demo's crowd server
    GATEWAY_ONLY(FORBIDDEN, "Only the gateway may call this. Send the request to the shop."),
    CROWD_RUNNING(409, "A crowd is already under way."),
    FAULT_UNDER_WAY(409, "The last fault has not healed yet, or the crowd is being checked. Try again in a moment."),
    LOAD_TOOL_FAILED(INTERNAL_ERROR, "The load tool did not start: {cause}"),

    // A migration gives this code to a cause that was stored as an English sentence
    STORED_TEXT(INTERNAL_ERROR, "{text}");

    private final int status;
    private final ErrorCode general;
    private final String sentence;
    private final List<String> placeholders;

    ErrorCode(int status, String sentence) {
        this(status, null, sentence);
    }

    ErrorCode(ErrorCode general, String sentence) {
        this(general.status, general, sentence);
    }

    ErrorCode(int status, @Nullable ErrorCode general, String sentence) {
        this.status = status;
        this.general = general == null ? this : general;
        this.sentence = sentence;
        this.placeholders = Placeholders.in(sentence);
    }

    public static ErrorCode ofWireName(String code) {
        return valueOf(code.toUpperCase(Locale.ROOT));
    }

    public int status() {
        return status;
    }

    public ErrorCode general() {
        return general;
    }

    /** In English, with its placeholders. */
    public String sentence() {
        return sentence;
    }

    public List<String> placeholders() {
        return placeholders;
    }

    public ApiError with(@Nullable Object... args) {
        return ApiError.of(this, args);
    }

    public Problem problem(@Nullable Object... args) {
        return Problem.of(with(args));
    }

    /** Throw the result to end the request with this error. */
    public ProblemException exception(@Nullable Object... args) {
        return problem(args).asException();
    }
}
