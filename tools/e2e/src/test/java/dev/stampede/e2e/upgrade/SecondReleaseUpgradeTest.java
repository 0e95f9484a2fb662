package dev.stampede.e2e.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.upgrade.RecordedSale.Purchase;
import dev.stampede.testkit.StubService;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** That release also stores a {@link BusyDrop}. The last tests restore its backup. */
class SecondReleaseUpgradeTest extends UpgradeTest {

    @AutoClose
    private final StubService receiver = new StubService();

    private BusyDrop drop;
    private Client newerAccount;
    private String newerWebhookId;

    SecondReleaseUpgradeTest() {
        super(Release.SECOND);
    }

    @Override
    void storeNewerFeatures() throws IOException {
        drop = new BusyDrop(busy, receiver);
    }

    @Test
    void sizesKeepTheirStockAndTheirSharedLimit() {
        List<String> sizes =
                busy.admin.get("/api/products?variantOf=" + drop.shoeId).each("items", "id");

        assertThat(sizes)
                .map(id -> busy.admin.get("/api/inventory/" + id).number("available"))
                .containsExactly(3, 9);
        drop.largeSale.send(busy.alice, "second size", Map.of()).expectProblem(409, "limit_reached");
        drop.largeSale.buy(busy.bob, "k", 1);
    }

    @Test
    void aPictureKeepsItsAddressAndLosesItsMetadata() {
        expectCleanPicture();
    }

    private void expectCleanPicture() {
        assertThat(busy.admin.get("/api/products/" + drop.shoeId).text("imageUrl"))
                .isEqualTo(drop.pictureUrl);

        await().untilAsserted(() -> assertThat(shop.anonymous()
                        .get(drop.pictureUrl)
                        .expect(200)
                        .response()
                        .body())
                .isNotEmpty()
                .doesNotContain(BusyDrop.PLACE_IN_PICTURE));
    }

    @Test
    void aUsedInvitationStaysUsedAndAnotherStillAdmits() {
        RecordedSale sale = drop.invitationSale;
        String path = sale.path() + "/invitation";
        sale.buy(busy.alice, "k", 1);
        sale.send(busy.bob, "k", Map.of()).expectProblem(403, "not_invited");

        busy.bob.post(path, Map.of("code", drop.codes.getFirst())).expectProblem(409, "code_used");
        busy.bob.post(path, Map.of("code", drop.codes.getLast())).expect(204);

        sale.buy(busy.bob, "k", 1);
    }

    @Test
    void aBuyerWhomTheReleaseBlockedStaysBlockedAndLosesTheirPlace() {
        RecordedSale sale = drop.lineSale;
        sale.send(drop.blockedBuyer, "again", Map.of()).expectProblem(403, "blocked");
        await().until(() -> sale.show().number("waiting") == 1);

        sale.restock(1, "k").expect(200);

        await().until(() -> sale.statusOf(drop.honestPlace).equals("ordered"));
        assertThat(sale.settle().number("unpaid")).isEqualTo(2);
    }

    @Test
    void aWebhookGetsTheMessagesThatTheReleaseCouldNotDeliver() {
        receiver.answer(204, "");
        receiver.reset();

        await().untilAsserted(() -> {
            busy.admin
                    .post("/api/admin/webhooks/" + drop.webhookId + "/retry", null)
                    .expect(204);
            assertThat(busy.admin.get("/api/admin/webhooks").each("items", "pending"))
                    .containsExactly("0");
        });

        assertThat(receiver.requests())
                .map(StubService.Request::body)
                .anyMatch(body -> body.contains("order.paid") && body.contains(drop.neverShipped.id()))
                .anyMatch(body -> body.contains("order.refunded") && body.contains(drop.refundedAfterBackup.id()));
    }

    @Test
    void aUnitThatWasShippedOrBrokenIsGoneAfterItsRefund() {
        busy.admin
                .post(drop.brokenOnTheShelf.adminPath() + "/refund", Map.of("restock", false))
                .expect(200);
        busy.admin.post(drop.shippedBeforeBackup.adminPath() + "/refund", null).expect(200);

        await().until(() -> drop.shippedBeforeBackup.orderStatus().equals("refunded"));
        expectUnits(5, 3, 2);
    }

    @Test
    @Order(LAST + 1)
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void theReleasesBackupOpensAndItsPaymentsAreSettledAnew() {
        newerAccount = busy.newBuyers(1).getFirst();
        busy.admin
                .post("/api/admin/accounts/" + newerAccount.accountId() + "/block", null)
                .expect(200);
        newerWebhookId = busy.admin
                .post("/api/admin/webhooks", Map.of("url", receiver.address() + "/newer"))
                .expect(201)
                .text("id");

        busy.admin
                .post("/api/admin/accounts/" + drop.toBeErased.accountId() + "/erase", null)
                .expect(204);

        shop.restore(drop.backup);

        await().untilAsserted(() -> assertThat(List.of(
                        drop.shippedAfterBackup,
                        drop.refundedAfterBackup,
                        drop.neverShipped,
                        drop.paidByPhoneAfterBackup))
                .map(Purchase::orderStatus)
                .containsExactly("paid", "refunded", "paid", "paid"));
        assertThat(busy.counterSale.settle().number("unpaid")).isEqualTo(2000);
        assertThat(busy.logIn("Zoë", BusyShop.PASSWORD).has("accessToken")).isTrue();
        drop.largeSale.send(busy.alice, "second size", Map.of()).expectProblem(409, "limit_reached");
        expectCleanPicture();
    }

    @Test
    @Order(LAST + 2)
    void aRestoreCarriesOverShipmentsBlocksAndWebhooks() {
        Answer shipped = busy.admin.get(drop.shippedAfterBackup.adminPath()).expect(200);

        assertThat(shipped.body().at("/shipment/trackingNumber").asString()).isEqualTo("SF-2");
        assertThat(shipped.body().at("/address/street").asString()).isEqualTo("2 New Street");
        drop.smallSale.send(drop.blockedAfterBackup, "k", Map.of()).expectProblem(403, "blocked");
        assertThat(busy.admin.get("/api/admin/webhooks").each("items", "id"))
                .containsExactly(drop.webhookId, newerWebhookId);
        drop.smallSale.send(newerAccount, "k", Map.of()).expectProblem(403, "blocked");
        await().until(() -> busy.admin
                        .post(
                                drop.neverShipped.adminPath() + "/shipment",
                                Map.of("carrier", "SF", "trackingNumber", "SF-4"))
                        .status()
                == 200);
    }

    @Test
    @Order(LAST + 2)
    void aRestoreBringsNoErasedAccountBack() {
        String id = drop.toBeErased.accountId();

        assertThat(shop.mysql.query("auth", "SELECT username FROM accounts WHERE id = ?", id))
                .isEmpty();
        assertThat(shop.mysql.query("order", "SELECT address IS NULL FROM orders WHERE buyer_id = ?", id))
                .containsExactly("1");
    }

    @Test
    @Order(LAST + 3)
    void aRestoreBringsNoUnitBackThatIsGone() {
        // An earlier test has refunded these, after the backup.
        await().until(() -> drop.shippedBeforeBackup.orderStatus().equals("refunded"));
        await().until(() -> drop.brokenOnTheShelf.orderStatus().equals("refunded"));

        expectUnits(5, 3, 2);
    }

    private void expectUnits(int available, int paid, int gone) {
        Answer audit = drop.parcelSale.settle();
        assertThat(List.of("available", "paid", "gone")).map(audit::number).containsExactly(available, paid, gone);
    }
}
