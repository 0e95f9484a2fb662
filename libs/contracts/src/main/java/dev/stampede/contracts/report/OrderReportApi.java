package dev.stampede.contracts.report;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.PostExchange;

/** Takes the reports from order's outbox. */
@ServedBy("seckill")
public interface OrderReportApi {

    /** Says for each report whether it is applied. Order keeps the others, and sends them again. */
    @PostExchange("/internal/order-reports")
    List<Boolean> apply(@RequestBody List<OrderReport> reports);
}
