package dev.stampede.order.admin;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.stampede.chassis.Paging;
import dev.stampede.chassis.Spreadsheets;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.auth.AccountName;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.contracts.catalog.OffersApi;
import dev.stampede.order.orders.Address;
import dev.stampede.order.orders.AddressRevision;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderFilter;
import dev.stampede.order.orders.OrderItem;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.orders.Shipment;
import dev.stampede.order.orders.ShippingHold;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Orders as CSV, with a row for each of their items. It reads and sends a page at a time. */
@RestController
class OrderExportController {

    private static final int ORDERS_PER_PAGE = 500;
    private static final List<String> HEADINGS = List.of(
            "order_id",
            "created_at",
            "status",
            "paid_at",
            "buyer",
            "sale_id",
            "order_total",
            "product_id",
            "item",
            "quantity",
            "unit_price",
            "name",
            "phone",
            "country",
            "region",
            "city",
            "street",
            "postal_code",
            "carrier",
            "tracking_number",
            "shipped_at",
            "address_revision",
            "shipping_hold",
            "buyer_blocked",
            "sku",
            "line_total");
    private static final Address NO_ADDRESS = new Address("", "", "", "", "", "", null);

    private final OrderMapper orders;
    private final Buyers buyers;
    private final OffersApi catalog;

    OrderExportController(OrderMapper orders, Buyers buyers, ServiceClients clients) {
        this.catalog = clients.create(OffersApi.class);
        this.orders = orders;
        this.buyers = buyers;
    }

    @Operation(
            tags = "Admin",
            summary = "Orders as CSV, newest first",
            description =
                    "It takes the filters of the list. An order with a shipping_hold has no address in it. Only an order's first row has its order_total.")
    @ApiResponse(responseCode = "200", description = "OK", content = @Content(mediaType = "text/csv"))
    @GetMapping("/api/admin/orders/export")
    void exportOrders(@ParameterObject OrderQuery query, HttpServletResponse response) throws IOException {
        OrderFilter filter = query.toFilter(buyers);
        Stream<List<Order>> pages = Stream.iterate(
                orders.newest(filter, new Paging(null, null).beforeTimeId(), ORDERS_PER_PAGE),
                page -> !page.isEmpty(),
                page -> orders.newest(filter, page.getLast().id(), ORDERS_PER_PAGE));
        Spreadsheets.send(response, "orders.csv", HEADINGS, pages.map(this::rowsOf));
    }

    private List<List<String>> rowsOf(List<Order> page) {
        Map<Long, AccountName> accounts = buyers.of(page);
        Map<String, ShippingHold> holdsById = orders.holdsOf(page);
        var products = new HashMap<Long, Offer>();
        Iterables.partition(Order.unitsByProduct(page).keySet(), OffersApi.MAX_IDS)
                .forEach(ids -> products.putAll(catalog.recent(ids)));
        var rows = new ArrayList<List<String>>();
        for (Order order : page) {
            List<OrderItem> items = order.lines();
            for (int i = 0; i < items.size(); i++) {
                Offer product = products.get(Long.valueOf(items.get(i).productId()));
                rows.add(rowOf(
                        order,
                        items.get(i),
                        i == 0,
                        product,
                        accounts.get(order.buyerId()),
                        holdsById.get(order.id())));
            }
        }
        return rows;
    }

    private static List<String> rowOf(
            Order order,
            OrderItem item,
            boolean isFirstRow,
            @Nullable Offer product,
            @Nullable AccountName buyer,
            @Nullable ShippingHold hold) {
        // Shipping labels are printed from this file. An order on hold has no address in it, so it gets no label.
        Address address = hold == null ? requireNonNullElse(order.readAddress(), NO_ADDRESS) : NO_ADDRESS;
        Shipment shipment = order.readShipment();
        List<@Nullable Object> cells = Arrays.asList(
                order.id(),
                order.createdAt(),
                order.status().wireName(),
                order.paidAt(),
                buyer == null ? null : buyer.username(),
                order.saleId(),
                isFirstRow ? BigDecimal.valueOf(order.totalCents(), 2) : null, // So that the column can be summed.
                item.productId(),
                item.name(),
                item.quantity(),
                BigDecimal.valueOf(item.unitPriceCents(), 2),
                address.name(),
                address.phone(),
                address.country(),
                address.region(),
                address.city(),
                address.street(),
                address.postalCode(),
                shipment == null ? null : shipment.carrier(),
                shipment == null ? null : shipment.trackingNumber(),
                shipment == null ? null : shipment.shippedAt(),
                AddressRevision.of(order).number(),
                hold == null ? null : hold.wireName(),
                buyer == null ? null : buyer.blocked(),
                product == null ? null : product.sku(),
                BigDecimal.valueOf(item.unitPriceCents() * item.quantity(), 2));
        return cells.stream()
                .map(cell -> cell instanceof String text ? Spreadsheets.escape(text) : Objects.toString(cell, ""))
                .toList();
    }
}
