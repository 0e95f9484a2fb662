package dev.stampede.catalog.product;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.stampede.chassis.outbox.Outbox;
import dev.stampede.chassis.outbox.OutboxMessage;
import dev.stampede.chassis.outbox.OutboxRelay;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.catalog.ProductRename;
import dev.stampede.contracts.catalog.SaleProductsApi;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Tells seckill of new names. A message is a product's id, and is sent with the name that the product has by then. */
@Component
public class RenameOutbox extends Outbox<Long> {

    public static final String KIND = "rename";

    /** All products share one lane, so that an import goes in large batches. */
    public static final long LANE = 0;

    private static final int MAX_BATCH_SIZE = 1000;

    private final ProductMapper products;
    private final SaleProductsApi seckill;

    RenameOutbox(OutboxRelay relay, ProductMapper products, ServiceClients clients) {
        super(relay, KIND, MAX_BATCH_SIZE);
        this.products = products;
        this.seckill = clients.create(SaleProductsApi.class);
    }

    @Override
    protected void send(List<OutboxMessage> messages) {
        Map<Long, Long> numbersByProduct =
                messages.stream().collect(toMap(message -> message.read(Long.class), OutboxMessage::id, Math::max));
        seckill.rename(products.selectByIds(numbersByProduct.keySet()).stream()
                .map(product -> new ProductRename(
                        requireNonNull(numbersByProduct.get(product.id())), product.id(), product.fullName()))
                .toList());
    }
}
