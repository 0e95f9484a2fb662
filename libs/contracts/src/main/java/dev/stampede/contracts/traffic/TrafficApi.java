package dev.stampede.contracts.traffic;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Each gateway reports once a second. */
@ServedBy("seckill")
public interface TrafficApi {

    /** Safe to repeat: a report of the last minute counts once. */
    @PostExchange("/internal/traffic")
    void add(@RequestBody List<TrafficReport> reports);

    /** Whether any gateway has reported a purchase in the last few seconds. */
    @GetExchange("/internal/traffic/busy")
    boolean isBusy();
}
