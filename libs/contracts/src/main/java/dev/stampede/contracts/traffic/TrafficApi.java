package dev.stampede.contracts.traffic;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.PostExchange;

/** Each gateway reports once a second. */
@ServedBy("seckill")
public interface TrafficApi {

    /** If an instance dies between storing these and saying so, one second counts twice. */
    @PostExchange("/internal/traffic")
    void add(@RequestBody List<TrafficReport> reports);
}
