package dev.stampede.seckill.purchase;

import static java.util.stream.Collectors.groupingBy;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import jakarta.servlet.FilterChain;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.ServletRequestUtils;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Takes the gateway's batches. The gateway has already checked each buyer's token, rate limit and request. This is a
 * servlet filter and not a Spring MVC controller, because Spring's security and dispatch would cost as much as the batch.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class PurchaseController extends OncePerRequestFilter {
    private final PurchaseService service;
    private final ServiceCredential credential;

    PurchaseController(PurchaseService service, ServiceCredential credential) {
        this.service = service;
        this.credential = credential;
    }

    /** A batch without the credential goes on to Spring's security, which refuses it. */
    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return !request.getRequestURI().equals(Purchase.PATH)
                || !credential.matches(request.getHeader(ServiceCredential.HEADER));
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain others)
            throws IOException {
        List<Purchase> purchases = List.of(Json.read(request.getInputStream().readAllBytes(), Purchase[].class));
        if (purchases.size() > Purchase.MAX_BATCH_SIZE) {
            response.setStatus(413);
            return;
        }
        var results = decide(purchases, ServletRequestUtils.getLongParameter(request, "until", 0));
        byte[] body = Json.writeBytes(new PurchaseResult.Batch(results));
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.setContentLength(body.length);
        response.getOutputStream().write(body);
    }

    private Map<String, PurchaseResult> decide(List<Purchase> purchases, long deadline) {
        Map<Long, List<Purchase>> bySale = purchases.stream().collect(groupingBy(Purchase::saleId));
        if (bySale.size() == 1) {
            return service.decide(purchases, deadline);
        }
        // Several sales run side by side, so that Redis syncs to disk once for all of them.
        var results = new HashMap<String, PurchaseResult>();
        bySale.values().stream()
                .gather(Gatherers.mapConcurrent(64, ofOneSale -> service.decide(ofOneSale, deadline)))
                .forEach(results::putAll);
        return results;
    }
}
