package dev.stampede.e2e.upgrade;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.upgrade.RecordedSale.Purchase;
import dev.stampede.testkit.StubService;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;

/** What the second release stores beside a {@link BusyShop}: a drop, with a backup that was made in the middle of it. */
final class BusyDrop {

    static final String PLACE_IN_PICTURE = "31.2304 N, 121.4737 E";

    /** A shoe with a picture, and its two sizes. They came from a spreadsheet. */
    final String shoeId;

    final String pictureUrl;

    /** The two sizes under one limit. Alice has bought the first. */
    final RecordedSale smallSale;

    final RecordedSale largeSale;

    /** Alice has used the first of its two codes. */
    final RecordedSale invitationSale;

    final List<String> codes;

    /** Is sold out. The blocked buyer waits at the head of its line, and the honest one behind them. */
    final RecordedSale lineSale;

    final Client blockedBuyer;
    final Purchase honestPlace;

    /** Has ten units, and the six orders below. All but the last are paid in the backup. */
    final RecordedSale parcelSale;

    final Purchase shippedBeforeBackup;
    final Purchase shippedAfterBackup;
    final Purchase refundedAfterBackup;
    final Purchase neverShipped;
    final Purchase brokenOnTheShelf;

    /** Has a QR code in the backup. Its buyer then changed to H5, and paid. */
    final Purchase paidByPhoneAfterBackup;

    final Client blockedAfterBackup;

    /** Has one cancelled order with an address. A test erases the account before it restores the backup. */
    final Client toBeErased;

    /** Its receiver refuses every message while the release runs. */
    final String webhookId;

    final Backup backup;

    private final BusyShop busy;
    private final Client admin;

    BusyDrop(BusyShop busy, StubService receiver) throws IOException {
        this.busy = busy;
        admin = busy.admin;
        receiver.answer(500, "");
        webhookId = addWebhook(receiver.address() + "/kept");
        String deletedAfterBackup = addWebhook(receiver.address() + "/deleted");

        pictureUrl = admin.post("/api/admin/images", photo(), "Content-Type", "image/jpeg")
                .expect(201)
                .text("url");
        String sheet = """
                sku,name,price,stock,image,variant_of,option
                UP,Upgrade shoe,699,,%s,,
                UP-41,Upgrade shoe,699,3,,UP,EU 41
                UP-42,Upgrade shoe,699,9,,UP,EU 42
                """.formatted(pictureUrl);
        admin.post("/api/admin/products/import", sheet, "Content-Type", "text/csv")
                .expect(200);
        shoeId = await().until(() -> admin.get("/api/products?q=Upgrade").each("items", "id"), ids -> !ids.isEmpty())
                .getFirst();
        List<String> sizes = admin.get("/api/products?variantOf=" + shoeId).each("items", "id");
        smallSale = busy.sale(5, Map.of("productId", sizes.getFirst()));
        largeSale = busy.sale(5, Map.of("productId", sizes.getLast(), "sharesLimitWith", smallSale.id));
        smallSale.buy(busy.alice, "k", 1);

        invitationSale = busy.sale(5, Map.of("inviteOnly", true));
        codes = admin.post(invitationSale.adminPath() + "/invitations", Map.of("count", 2))
                .expect(201)
                .body()
                .path("codes")
                .valueStream()
                .map(code -> code.asString())
                .toList();
        busy.alice
                .post(invitationSale.path() + "/invitation", Map.of("code", codes.getFirst()))
                .expect(204);

        // Not among the busy shop's sales, whose tests repeat every purchase, which a blocked buyer cannot.
        lineSale = new RecordedSale(admin, 1, Map.of());
        List<Client> toBlock = busy.newBuyers(2);
        blockedBuyer = toBlock.getFirst();
        blockedAfterBackup = toBlock.getLast();
        lineSale.buy(busy.alice, "k", 1);
        lineSale.join(blockedBuyer, "k");
        honestPlace = lineSale.join(busy.bob, "k");
        block(blockedBuyer);

        parcelSale = busy.sale(10, Map.of("limitPerBuyer", 6));
        shippedBeforeBackup = paid(order("1"));
        shippedAfterBackup = paid(order("2"));
        refundedAfterBackup = paid(order("3"));
        neverShipped = paid(order("4"));
        brokenOnTheShelf = paid(order("5"));
        paidByPhoneAfterBackup = order("6");
        busy.paymentCodeOf(paidByPhoneAfterBackup);
        ship(shippedBeforeBackup, "SF-1");

        toBeErased = busy.newBuyers(1).getFirst();
        Purchase regretted = new RecordedSale(admin, 1, Map.of()).buy(toBeErased, "k", 1);
        await().until(() -> toBeErased.get(regretted.orderPath()).status() == 200);
        setAddress(regretted, "3 Private Street");
        toBeErased.post(regretted.orderPath() + "/cancel", null).expect(200);

        List.of(smallSale, lineSale).forEach(RecordedSale::settle);
        backup = Backup.madeBy(Release.SECOND);

        setAddress(shippedAfterBackup, "2 New Street");
        ship(shippedAfterBackup, "SF-2");
        admin.post(refundedAfterBackup.adminPath() + "/refund", null).expect(200);
        busy.pay(busy.alice
                .post(paidByPhoneAfterBackup.orderPath() + "/payment", Map.of("method", "h5"))
                .expect(200)
                .text("redirectUrl"));
        block(blockedAfterBackup);
        admin.insist("DELETE", "/api/admin/webhooks/" + deletedAfterBackup, null)
                .expect(204);
        await().until(() -> refundedAfterBackup.orderStatus().equals("refunded")
                && paidByPhoneAfterBackup.orderStatus().equals("paid"));
    }

    private String addWebhook(String url) {
        return admin.post("/api/admin/webhooks", Map.of("url", url)).expect(201).text("id");
    }

    private void block(Client buyer) {
        admin.post("/api/admin/accounts/" + buyer.accountId() + "/block", null).expect(200);
    }

    private Purchase order(String key) {
        Purchase purchase = parcelSale.buy(busy.alice, key, 1);
        await().until(() -> busy.alice.get(purchase.orderPath()).status() == 200);
        setAddress(purchase, "1 Old Street");
        return purchase;
    }

    private Purchase paid(Purchase purchase) {
        busy.pay(busy.paymentCodeOf(purchase));
        await().until(() -> purchase.orderStatus().equals("paid"));
        return purchase;
    }

    private static void setAddress(Purchase purchase, String street) {
        var address =
                Map.of("name", "李雷", "phone", "12345", "country", "CN", "region", "", "city", "上海", "street", street);
        purchase.buyer()
                .insist("PUT", purchase.orderPath() + "/address", address)
                .expect(200);
    }

    private void ship(Purchase purchase, String trackingNumber) {
        admin.post(purchase.adminPath() + "/shipment", Map.of("carrier", "SF", "trackingNumber", trackingNumber))
                .expect(200);
    }

    /** A JPEG with a comment segment, which is the simplest kind of metadata. */
    private static byte[] photo() throws IOException {
        var plain = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB), "jpeg", plain);
        int headerSize = 20; // The start marker and the JFIF segment.
        var photo = new ByteArrayOutputStream();
        photo.write(plain.toByteArray(), 0, headerSize);
        photo.write(new byte[] {(byte) 0xFF, (byte) 0xFE, 0, (byte) (PLACE_IN_PICTURE.length() + 2)});
        photo.write(PLACE_IN_PICTURE.getBytes(US_ASCII));
        photo.write(plain.toByteArray(), headerSize, plain.size() - headerSize);
        return photo.toByteArray();
    }
}
