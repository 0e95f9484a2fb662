package dev.stampede.seckill.ticket;

import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Ids;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.handover.Outcomes;
import dev.stampede.common.purchase.Ticket;
import dev.stampede.common.purchase.TicketQuery;
import dev.stampede.seckill.loading.SaleLoader;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import java.util.Collections;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TicketController {

    private final Tickets tickets;
    private final SaleLoader loader;

    TicketController(Tickets tickets, SaleLoader loader) {
        this.tickets = tickets;
        this.loader = loader;
    }

    @Operation(tags = "Sales", summary = "The caller's tickets in a sale, newest first")
    @GetMapping("/api/sales/{id}/tickets")
    Page<Ticket> listTickets(
            @PathVariable String id, @Valid @ParameterObject Paging paging, @AuthenticationPrincipal Jwt token) {
        long saleId = Ids.number("sale", id);
        return tickets.of(saleId, List.of(AccessTokens.accountId(token)), paging.beforeTimeId(), paging.size() + 1)
                .map(found -> Page.of(found.getFirst(), paging.size(), Ticket::id))
                .orElseThrow(() -> loader.whyMissing(saleId).problem().asException());
    }

    @PostMapping(TicketQuery.PATH)
    List<TicketQuery.Answer> latestTickets(@RequestBody TicketQuery query) {
        return tickets.of(query.saleId(), query.buyerIds(), "g", 20)
                .map(lists -> lists.stream()
                        .map(own -> new TicketQuery.Answer(own, null))
                        .toList())
                .orElseGet(() -> Collections.nCopies(
                        query.buyerIds().size(), new TicketQuery.Answer(List.of(), loader.whyMissing(query.saleId()))));
    }

    /** Says for each report whether it is applied. Order keeps the others, and sends them again. */
    @PostMapping(Outcomes.PATH)
    List<Boolean> applyAll(@RequestBody List<Outcomes> reports) {
        return reports.stream().map(this::apply).toList();
    }

    private boolean apply(Outcomes report) {
        boolean applied = tickets.apply(report);
        if (!applied) {
            loader.rebuildSoon(report.saleId(), report.epoch());
        }
        return applied;
    }
}
