package dev.stampede.order.checkout;

import static dev.stampede.order.OrderService.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.cart.CartLine;
import dev.stampede.order.CartOrders;
import dev.stampede.order.CartStub.Removals;
import dev.stampede.order.Client;
import dev.stampede.order.Client.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CheckoutTest extends CartOrders {

    private static final String ORDERS = "/api/orders";

    private final long tea = productWithStock(10);

    @Test
    void aCheckoutMakesAnUnpaidOrderTakesItsInventoryAndEmptiesTheCart() {
        long cup = productWithStock(1);
        service.catalog.setPrice(cup, 1000);
        service.cart.add(buyerId, tea, 2);
        service.cart.add(buyerId, cup, 1);

        Answer order = buyer.post(ORDERS).expect(201);

        assertThat(order.text("status")).isEqualTo("unpaid");
        assertThat(order.number("totalCents")).isEqualTo(2 * PRICE + 1000);
        assertThat(order.each("quantity")).containsExactly("2", "1");
        assertThat(List.of(available(tea), available(cup))).containsExactly(8L, 0L);
        assertThat(service.cart.lines(buyerId)).isEmpty();
        buyer.post(ORDERS).expect(409, "cart_empty");
    }

    @Test
    void aRepeatedKeyReturnsTheFirstOrderAndLeavesNewItemsInTheCart() {
        service.cart.add(buyerId, tea, 2);
        String first = buyer.withKey("k").post(ORDERS).expect(201).text("id");
        service.cart.add(buyerId, tea, 1);

        assertThat(buyer.withKey("k").post(ORDERS).expect(201).text("id")).isEqualTo(first);
        assertThat(available(tea)).isEqualTo(8);
        assertThat(service.cart.lines(buyerId)).containsExactly(new CartLine(tea, 1));
    }

    @Test
    void aKeyCannotBeReusedWithAnotherTotal() {
        service.cart.add(buyerId, tea, 1);
        buyer.withKey("k").post(ORDERS, expecting(PRICE)).expect(201);

        buyer.withKey("k").post(ORDERS, expecting(PRICE + 1)).expect(422, "key_reused");
        buyer.withKey("k").post(ORDERS).expect(422, "key_reused");
        assertThat(orderIds()).hasSize(1);
    }

    @Test
    void twoBuyersMayUseTheSameKey() {
        long otherId = service.newId();
        service.cart.add(buyerId, tea, 1);
        service.cart.add(otherId, tea, 2);

        buyer.withKey("k").post(ORDERS).expect(201);
        Answer other = service.asBuyer(otherId).withKey("k").post(ORDERS).expect(201);

        assertThat(other.number("buyerId")).isEqualTo(otherId);
        assertThat(available(tea)).isEqualTo(7);
    }

    @Test
    void aChangedPriceIsRefusedAndUsesUpNeitherStockNorKey() {
        service.cart.add(buyerId, tea, 2);
        service.catalog.setPrice(tea, 300);

        buyer.withKey("k").post(ORDERS, expecting(2 * PRICE)).expect(409, "price_changed");
        assertNothingWasBought();

        Answer accepted = buyer.withKey("k").post(ORDERS, expecting(600)).expect(201);
        assertThat(accepted.number("totalCents")).isEqualTo(600);
    }

    @Test
    void oneLineWithTooLittleInventoryRefusesTheWholeCart() {
        service.cart.add(buyerId, tea, 2);
        service.cart.add(buyerId, productWithStock(1), 2);

        Answer refusal = buyer.post(ORDERS).expect(409, "out_of_stock");

        assertThat(refusal.text("detail")).contains("1 left, and the cart has 2");
        assertNothingWasBought();
    }

    @Test
    void aProductThatIsOffSaleCannotBeBought() {
        service.cart.add(buyerId, tea, 1);
        service.catalog.takeOffSale(tea);

        buyer.post(ORDERS).expect(409, "out_of_stock");
        assertNothingWasBought();
    }

    @Test
    void aLineWhoseProductHasGainedVariantsCannotBeBought() {
        service.cart.add(buyerId, tea, 1);
        service.catalog.addVariants(tea);

        buyer.post(ORDERS).expect(409, "variant_required");
        assertNothingWasBought();
    }

    @Test
    void aCartThatCostsMoreThanOnePaymentCanIsRefused() {
        service.catalog.setPrice(tea, Integer.MAX_VALUE);
        service.cart.add(buyerId, tea, 2);

        buyer.post(ORDERS).expect(409, "amount_too_large");
        assertNothingWasBought();
    }

    @Test
    void nothingIsBoughtWhileTheCatalogIsDown() {
        service.cart.add(buyerId, tea, 1);
        service.catalog.fail();

        buyer.post(ORDERS).expect(503);
        assertNothingWasBought();
    }

    @Test
    void overlappingCheckoutsWithoutAKeyShareOneOrder() {
        assertOverlappingCheckoutsShareOneOrder(buyer);
    }

    @Test
    void overlappingCheckoutsWithOneKeyShareOneOrder() {
        assertOverlappingCheckoutsShareOneOrder(buyer.withKey("k"));
    }

    @Test
    void overlappingCheckoutsWithDifferentKeysBuyTheCartOnce() {
        service.cart.add(buyerId, tea, 2);
        service.cart.holdReads(buyerId, 4);

        var answers = atOnce(4, i -> buyer.withKey("k" + i).send("POST", ORDERS, ""));

        assertThat(answers).extracting(it -> it.text("code")).containsOnly("", "cart_empty");
        assertThat(answers).filteredOn(it -> it.status() == 201).hasSize(1);
        assertThat(available(tea)).isEqualTo(8);
    }

    @Test
    void buyersWithTheSameProductsInOppositeOrderNeitherOversellNorDeadlock() {
        long cup = productWithStock(12);
        var buyers = new ArrayList<Client>();
        for (int i = 0; i < 20; i++) {
            long id = service.newId();
            (i % 2 == 0 ? List.of(tea, cup) : List.of(cup, tea)).forEach(product -> service.cart.add(id, product, 1));
            buyers.add(service.asBuyer(id));
        }

        var answers = atOnce(20, i -> buyers.get(i).send("POST", ORDERS, ""));

        assertThat(answers).filteredOn(it -> it.status() == 201).hasSize(10);
        assertThat(answers)
                .filteredOn(it -> it.text("code").equals("out_of_stock"))
                .hasSize(10);
        assertThat(List.of(available(tea), available(cup))).containsExactly(0L, 2L);
    }

    @Test
    void aLostReplyFromTheCartNeitherFailsTheCheckoutNorRemovesItemsTwice() {
        service.cart.setRemovals(Removals.WORK_BUT_THE_REPLY_IS_LOST);
        order(tea, 2);
        service.cart.add(buyerId, tea, 3);
        assertThat(removalIsPending()).isTrue();

        service.cart.setRemovals(Removals.WORK);
        soon().until(() -> !removalIsPending());

        assertThat(service.cart.lines(buyerId)).containsExactly(new CartLine(tea, 3));
        assertThat(buyer.post(ORDERS).expect(201).each("quantity")).containsExactly("3");
        assertThat(service.cart.lines(buyerId)).isEmpty();
    }

    @Test
    void itemsThatCouldNotBeRemovedFromTheCartAreNotBoughtAgainAndLeaveItLater() {
        service.cart.setRemovals(Removals.ARE_REFUSED);
        order(tea, 2);

        buyer.withKey("second").post(ORDERS).expect(503);
        assertThat(service.cart.lines(buyerId)).containsExactly(new CartLine(tea, 2));

        service.cart.setRemovals(Removals.WORK);
        soon().until(() -> service.cart.lines(buyerId).isEmpty());
        assertThat(orderIds()).hasSize(1);
        assertThat(available(tea)).isEqualTo(8);
    }

    @Test
    void aCartThatKeepsFailingHoldsUpNoOtherCartsRemoval() {
        service.cart.refuseRemovalsFrom(buyerId);
        service.cart.setRemovals(Removals.ARE_REFUSED);
        order(tea, 1);
        long other = service.newId();
        service.cart.add(other, tea, 1);
        service.asBuyer(other).post(ORDERS).expect(201);

        service.cart.setRemovals(Removals.WORK);

        soon().until(() -> service.cart.lines(other).isEmpty());
        assertThat(removalIsPending()).isTrue();
    }

    /** The cart has all of the stock, so a checkout that went on to take it again would be refused. */
    private void assertOverlappingCheckoutsShareOneOrder(Client client) {
        service.cart.add(buyerId, tea, 10);
        service.cart.holdReads(buyerId, 4);

        var answers = atOnce(4, _ -> client.send("POST", ORDERS, ""));

        assertThat(orderIds()).hasSize(1);
        assertThat(answers)
                .extracting(it -> it.expect(201).text("id"))
                .containsOnly(orderIds().getFirst());
        assertThat(available(tea)).isZero();
    }

    private void assertNothingWasBought() {
        assertThat(orderIds()).isEmpty();
        assertThat(available(tea)).isEqualTo(10);
        assertThat(service.cart.lines(buyerId)).isNotEmpty();
    }

    private boolean removalIsPending() {
        return !service.sql("SELECT 1 FROM outbox WHERE kind = 'cart_removal' AND lane = ?", buyerId)
                .isEmpty();
    }

    private List<String> orderIds() {
        return buyer.get(ORDERS).expect(200).each("id");
    }

    private static Map<String, Long> expecting(long totalCents) {
        return Map.of("expectedTotalCents", totalCents);
    }
}
