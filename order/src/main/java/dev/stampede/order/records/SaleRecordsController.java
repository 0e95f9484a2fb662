package dev.stampede.order.records;

import dev.stampede.chassis.Paging;
import dev.stampede.common.handover.Fence;
import dev.stampede.common.handover.MoneyCheck;
import dev.stampede.common.handover.Tally;
import dev.stampede.common.purchase.Ticket;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderMapper;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/internal/sales/{saleId}")
class SaleRecordsController {

    private final SaleRecords records;
    private final OrderMapper orders;
    private final MoneyAudit money;

    SaleRecordsController(SaleRecords records, OrderMapper orders, MoneyAudit money) {
        this.records = records;
        this.orders = orders;
        this.money = money;
    }

    @PostMapping("/fence")
    Fence fence(@PathVariable long saleId, @RequestParam long epoch) {
        return records.raiseEpoch(saleId, epoch);
    }

    @GetMapping("/tickets")
    List<Ticket> tickets(@PathVariable long saleId, @RequestParam String after, @RequestParam int count) {
        return orders.ofSale(saleId, after, count).stream().map(Order::ticket).toList();
    }

    @GetMapping("/buyers/{buyerId}/tickets")
    List<Ticket> ticketsOfBuyer(
            @PathVariable long saleId,
            @PathVariable long buyerId,
            @RequestParam String cursor,
            @RequestParam int count) {
        var own = OrderMapper.Filter.ofBuyer(buyerId, saleId);
        return orders.newest(own, new Paging(null, cursor).beforeTimeId(), count).stream()
                .map(Order::ticket)
                .toList();
    }

    @GetMapping("/tally")
    Tally tally(@PathVariable long saleId, @RequestParam List<Long> group) {
        return records.tally(saleId, group);
    }

    @GetMapping("/money")
    MoneyCheck money(@PathVariable long saleId, @RequestParam boolean askProvider) {
        return money.of(saleId, askProvider);
    }
}
