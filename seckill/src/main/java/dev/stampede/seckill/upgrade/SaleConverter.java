package dev.stampede.seckill.upgrade;

import dev.stampede.common.api.Json;
import dev.stampede.common.redis.Masters;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.seckill.stock.SaleScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Calls {@code upgrade/convert.lua}. Any number of instances may convert one sale at the same time. */
@Component
public class SaleConverter {
    private static final Logger log = LoggerFactory.getLogger(SaleConverter.class);

    /** In the order that the script expects. */
    private static final List<String> OLD_KEYS =
            List.of(":held", ":requests", ":statuses", ":by-buyer", ":old-tickets", ":old-line");

    private final SaleScript script;

    public SaleConverter(Masters redis) {
        script = new SaleScript(redis, "upgrade/convert.lua");
    }

    /** Does nothing unless Redis holds the sale in the old format, or half converted. */
    public void convert(Sale sale) {
        boolean done = convertOneStep(sale);
        if (!done) {
            log.info("Converting sale {} to the current format", sale.id());
        }
        while (!done) {
            done = convertOneStep(sale);
        }
    }

    /** True if nothing is left to convert. */
    public boolean convertOneStep(Sale sale) {
        var saleKeys = new SaleKeys(sale.id());
        var keys = new ArrayList<>(saleKeys.all());
        OLD_KEYS.forEach(suffix -> keys.add(saleKeys.sale() + suffix));
        return script.run(keys, Map.of("row", Json.write(sale))).isPresent();
    }
}
