package dev.stampede.contracts.soldout;

import dev.stampede.contracts.ServedBy;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.PostExchange;

/** The gateway asks for a lease when Redis has said "sold out". */
@ServedBy("seckill")
public interface LeaseApi {

    /** Null if Redis grants none. */
    @PostExchange("/internal/leases")
    @Nullable
    Lease grant(@RequestBody Lease.Request request);
}
