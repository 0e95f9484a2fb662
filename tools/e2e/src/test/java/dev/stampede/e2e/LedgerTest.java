package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** MySQL has the last word. These tests make Redis wrong by hand, to see the guards that a healthy shop never needs. */
class LedgerTest {

    private final Shop shop = Shop.SHARED;
    private final RedisCommands<String, String> redis = shop.redis.commands();
    private final Client alice = shop.newBuyer();
    private final Client bob = shop.newBuyer();

    @Test
    void aUnitThatDoesNotExistIsRejectedNotReturnedAndNotRevivedByRedelivery() {
        Sale sale = Sale.withStock(1);
        String alices = sale.order(alice);
        redis.hset(sale.key(), "available", "1");
        assertThat(sale.audit().body().path("problems").toString()).contains("come to 2, not 1");

        String bobs = sale.buy(bob).expect(202).text("id");

        assertThat(sale.settle().number("available")).isZero();
        assertThat(sale.ticketStatuses(bob)).containsExactly("failed");
        alice.post("/api/orders/" + alices + "/cancel", null).expect(200);
        deliver(sale, entryOf(sale, bob, bobs));
        assertThat(sale.settle().number("available")).isEqualTo(1);
        assertThat(sale.liveOrders("id")).isEmpty();
    }

    @Test
    void aTicketPastTheLimitIsRejectedAndItsUnitReturned() {
        Sale sale = Sale.withStock(2);
        String first = sale.order(alice);
        String record = redis.hget(sale.key() + ":buyers", alice.accountId());
        redis.hset(sale.key() + ":buyers", alice.accountId(), record.replaceFirst("^1", "0"));

        sale.buy(alice).expect(202);

        assertThat(sale.settle().number("available")).isEqualTo(1);
        assertThat(sale.ticketStatuses(alice)).containsExactly("failed", "ordered");
        assertThat(sale.liveOrders("id")).containsExactly(first);
    }

    @Test
    void aTicketThatIsDeliveredAgainChangesNothingEvenAfterItsCancellation() {
        Sale sale = Sale.withStock(5, "limitPerBuyer", 5);
        String kept = sale.order(alice);
        String cancelled = sale.order(alice);
        alice.post("/api/orders/" + cancelled + "/cancel", null).expect(200);

        deliver(sale, entryOf(sale, alice, kept));
        deliver(sale, entryOf(sale, alice, cancelled));

        assertThat(sale.settle().number("available")).isEqualTo(4);
        assertThat(sale.liveOrders("id")).containsExactly(kept);
    }

    @Test
    void anEntryThatCannotBeStoredIsSetAsideCountsAsQueuedAndBlocksNothing() {
        Sale sale = Sale.withStock(5);
        String terms = redis.hget(sale.key(), "terms");
        redis.xadd(sale.stream(), Map.of("junk", "'); DROP TABLE orders; --"));

        redis.hset(sale.key(), "terms", terms.replace("\"priceCents\":990", "\"priceCents\":\"free\""));
        sale.buy(alice).expect(202);
        redis.hset(sale.key(), "terms", terms);

        String bobs = sale.buy(bob).expect(202).text("id");

        await().until(() -> sale.ticketStatuses(bob).equals(List.of("ordered")));
        awaitEmptyStream(sale);
        assertThat(sale.liveOrders("id")).containsExactly(bobs);
        Answer audit = sale.audit();
        assertThat(audit.number("queued")).isEqualTo(1);
        assertThat(audit.body().path("problems").toString()).contains("set_aside: 1");
        assertThat(shop.mysql.query("order", "SELECT fields FROM set_aside WHERE sale_id IS NULL"))
                .anyMatch(fields -> fields.contains("DROP TABLE"));
        sale.close();
    }

    @Test
    void anEntryThatOnlyMySqlRefusesIsSetAsideAlone() {
        Sale sale = Sale.withStock(5);
        var good = entryOf(sale, alice, sale.order(alice));
        var impossible = new HashMap<>(good);
        impossible.put(
                "terms", good.get("terms").replace("\"saleId\":\"" + sale.id(), "\"saleId\":\"99999" + sale.id()));
        impossible.put("total", "-1");

        redis.multi();
        redis.xadd(sale.stream(), impossible);
        redis.xadd(sale.stream(), good);
        redis.exec();

        sale.order(bob);
        awaitEmptyStream(sale);
        assertThat(shop.mysql.query("order", "SELECT reason FROM set_aside WHERE sale_id = ?", "99999" + sale.id()))
                .singleElement()
                .asString()
                .contains("never_oversold");
    }

    @Test
    void aRestockOrCloseThatOnlyReachedMySqlIsFinishedByTheLoader() {
        Sale sale = Sale.withStock(1, "stockMode", "tokens");
        sale.order(alice);

        shop.mysql.query("seckill", "UPDATE sales SET total = 3 WHERE id = ?", sale.id());
        await().until(() -> sale.show().number("available") == 2);
        sale.order(bob);

        shop.mysql.query("seckill", "UPDATE sales SET ends_at = starts_at WHERE id = ?", sale.id());
        await().until(() -> sale.show().text("state").equals("ended"));
    }

    @Test
    void aChangeWaitsForAnotherInstanceThatIsLoadingItsSale() {
        Sale sale = Sale.withStock(1);
        String lock = sale.key() + ":lock";
        redis.hset(lock, "another instance", "1");
        redis.del(sale.key());
        redis.pexpire(lock, 500);

        Answer closed = shop.admin().once("POST", "/api/admin/sales/" + sale.id() + "/close", null);

        assertThat(closed.expect(200).text("state")).isEqualTo("ended");
    }

    @Test
    void aRedisFromAnOldBackupIsNoticedAndRebuilt() {
        Sale sale = Sale.withStock(2);
        var backup = redis.hgetall(sale.key());
        String alices = sale.order(alice);
        redis.del(sale.key());
        sale.show();
        redis.hset(sale.key(), backup);

        sale.buy(bob).expect(202);

        assertThat(sale.settle().number("available")).isEqualTo(1);
        assertThat(sale.liveOrders("id")).containsExactly(alices);
    }

    @Test
    void aRebuildGetsPastALedgerEpochThatIsAheadOfRedissClock() {
        Sale sale = Sale.withStock(2);
        sale.order(alice);
        shop.mysql.query(
                "order",
                "UPDATE sale_ledger SET epoch = ? WHERE sale_id = ?",
                Instant.now().plusSeconds(86_400).toEpochMilli(),
                sale.id());
        redis.del(sale.key());

        sale.order(bob);

        assertThat(sale.liveOrders("id")).hasSize(2);
    }

    @Test
    void theAuditCountsTheOrdersThemselves() {
        Sale sale = Sale.withStock(2, "stockMode", "tokens");
        sale.order(alice);
        String bobs = sale.order(bob);

        shop.mysql.query("order", "UPDATE orders SET quantity = 2, serials = '[1, 2]' WHERE id = ?", bobs);

        Answer audit = sale.audit();
        assertThat(audit.body().path("ok").asBoolean()).isFalse();
        assertThat(audit.body().path("problems").toString())
                .contains("Oversold", "ledger: 2, not 3", "over the limit: 1", "sold twice: 1");
        sale.close();
    }

    /** Two instances read it, so a later entry may be stored before an earlier one is set aside. */
    private void awaitEmptyStream(Sale sale) {
        await().until(() -> redis.xlen(sale.stream()) == 0);
    }

    /** A ticket's stream entry, as the purchase script wrote it. */
    private Map<String, String> entryOf(Sale sale, Client buyer, String ticketId) {
        var ticket = Map.of("id", ticketId, "buyerId", buyer.accountId(), "quantity", 1, "key", "any");
        var fields = redis.hgetall(sale.key());
        return Map.of(
                "terms",
                fields.get("terms"),
                "epoch",
                fields.get("epoch"),
                "total",
                fields.get("total"),
                "count",
                "1",
                "tickets",
                JsonMapper.shared().writeValueAsString(List.of(ticket)));
    }

    private void deliver(Sale sale, Map<String, String> entry) {
        redis.xadd(sale.stream(), entry);
        await().until(() -> redis.xlen(sale.stream()) == 0);
    }
}
