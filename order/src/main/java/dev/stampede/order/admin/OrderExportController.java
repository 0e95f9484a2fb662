package dev.stampede.order.admin;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.chassis.Paging;
import dev.stampede.chassis.Spreadsheets;
import dev.stampede.order.orders.Address;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderItem;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.orders.Shipment;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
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
            "shipped_at");
    private static final Address NO_ADDRESS = new Address("", "", "", "", "", "", null);

    private final OrderMapper orders;
    private final Buyers buyers;

    OrderExportController(OrderMapper orders, Buyers buyers) {
        this.orders = orders;
        this.buyers = buyers;
    }

    @Operation(
            tags = "Admin",
            summary = "Orders as CSV, newest first",
            description = "It takes the filters of the list.")
    @ApiResponse(responseCode = "200", description = "OK", content = @Content(mediaType = "text/csv"))
    @GetMapping("/api/admin/orders/export")
    void exportOrders(@ParameterObject OrderQuery query, HttpServletResponse response) throws IOException {
        OrderMapper.Filter filter = query.toFilter(buyers);
        Stream<List<Order>> pages = Stream.iterate(
                orders.newest(filter, new Paging(null, null).beforeTimeId(), ORDERS_PER_PAGE),
                page -> !page.isEmpty(),
                page -> orders.newest(filter, page.getLast().id(), ORDERS_PER_PAGE));
        Spreadsheets.send(response, "orders.csv", HEADINGS, pages.map(this::rowsOf));
    }

    private List<List<String>> rowsOf(List<Order> page) {
        Map<Long, String> names = buyers.namesOf(page);
        return page.stream()
                .flatMap(order -> order.lines().stream().map(item -> rowOf(order, item, names.get(order.buyerId()))))
                .toList();
    }

    private static List<String> rowOf(Order order, OrderItem item, @Nullable String buyer) {
        Address address = requireNonNullElse(order.readAddress(), NO_ADDRESS);
        Shipment shipment = order.readShipment();
        List<@Nullable Object> cells = Arrays.asList(
                order.id(),
                order.createdAt(),
                order.status().wireName(),
                order.paidAt(),
                buyer,
                order.saleId(),
                BigDecimal.valueOf(order.totalCents(), 2),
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
                shipment == null ? null : shipment.shippedAt());
        return cells.stream()
                .map(cell -> cell instanceof String text ? Spreadsheets.escape(text) : Objects.toString(cell, ""))
                .toList();
    }
}
