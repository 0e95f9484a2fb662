package dev.stampede.seckill.purchase;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.api.Json;
import dev.stampede.common.api.Problem;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.purchase.Decisions;
import dev.stampede.common.purchase.SaleBatch;
import dev.stampede.common.purchase.Verdict;
import dev.stampede.seckill.loading.SaleLoader;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.stream.Gatherers;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DataAccessException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.ServletRequestUtils;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Takes the gateway's batches. The gateway has checked each buyer's token, limit and request. It is a filter, ahead of
 * Spring's security and dispatch, which would cost as much as the batch does.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class PurchaseEndpoint extends OncePerRequestFilter {

    private final OutageLog outages = new OutageLog(PurchaseEndpoint.class);
    private final PurchaseScript script;
    private final Leases leases;
    private final SaleLoader loader;
    private final ServiceCredential credential;

    PurchaseEndpoint(PurchaseScript script, Leases leases, SaleLoader loader, ServiceCredential credential) {
        this.credential = credential;
        this.script = script;
        this.leases = leases;
        this.loader = loader;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain others)
            throws ServletException, IOException {
        // A batch without the credential goes on to Spring's security, which refuses it.
        if (!request.getRequestURI().equals(SaleBatch.PATH)
                || !credential.matches(request.getHeader(ServiceCredential.HEADER))) {
            others.doFilter(request, response);
            return;
        }
        var batches = Json.readList(new String(request.getInputStream().readAllBytes(), UTF_8), SaleBatch.class);
        if (batches.stream().mapToInt(batch -> batch.attempts().size()).sum() > SaleBatch.MAX_ATTEMPTS) {
            response.setStatus(413);
            send(response, Problem.of(413, "A batch holds at most " + SaleBatch.MAX_ATTEMPTS + " purchases."));
        } else {
            send(response, decideAll(batches, ServletRequestUtils.getLongParameter(request, "until", 0)));
        }
    }

    private static void send(HttpServletResponse response, Object body) throws IOException {
        response.setContentType(
                body instanceof Problem ? MediaType.APPLICATION_PROBLEM_JSON_VALUE : MediaType.APPLICATION_JSON_VALUE);
        response.getOutputStream().write(Json.write(body).getBytes(UTF_8));
    }

    private List<Decisions> decideAll(List<SaleBatch> batches, long until) {
        if (batches.size() == 1) {
            return List.of(decide(batches.getFirst(), until));
        }
        // Side by side, so that Redis syncs to disk once for several sales.
        return batches.stream()
                .gather(Gatherers.mapConcurrent(64, batch -> decide(batch, until)))
                .toList();
    }

    private Decisions decide(SaleBatch batch, long deadline) {
        try {
            return script.decide(batch.saleId(), batch.attempts(), deadline)
                    .map(reply -> new Decisions(
                            reply.decisions(), reply.lease() == null ? null : leases.complete(batch, reply.lease())))
                    .orElseGet(() -> Decisions.all(
                            batch,
                            loader.archived(batch.saleId()).isPresent()
                                    ? Verdict.ENDED
                                    : loader.whyMissing(batch.saleId())));
        } catch (DataAccessException e) {
            // The script may have run all the same, so nothing is undone and nothing is claimed.
            outages.warn("Purchases of sale " + batch.saleId() + " have no known outcome", e);
            return Decisions.all(batch, Verdict.UNKNOWN);
        }
    }
}
