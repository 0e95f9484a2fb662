package dev.stampede.seckill.ticket;

import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Ids;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.purchase.TicketQuery;
import dev.stampede.contracts.purchase.TicketsApi;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TicketController implements TicketsApi {

    private static final int TICKETS_IN_AN_EVENT = 20;

    private final TicketFinder finder;
    private final LiveTickets liveTickets;

    TicketController(TicketFinder finder, LiveTickets liveTickets) {
        this.liveTickets = liveTickets;
        this.finder = finder;
    }

    @Operation(tags = "Sales", summary = "The caller's tickets in a sale, newest first")
    @GetMapping("/api/sales/{id}/tickets")
    Page<Ticket> listTickets(
            @PathVariable String id, @Valid @ParameterObject Paging paging, @AuthenticationPrincipal Jwt token) {
        long saleId = Ids.number("sale", id);
        String cursor = paging.checked(text -> text.matches("[0-9a-f]{16}") || Ids.isTimeId(text), "");
        return finder.page(saleId, AccessTokens.accountId(token), cursor.isEmpty() ? null : cursor, paging.size());
    }

    @Operation(
            tags = "Sales",
            summary = "The caller's waiting and live tickets in all sales, newest first",
            description = "Until an hour after a sale's end, and from the caller's 50 newest sales.")
    @GetMapping("/api/tickets")
    Page<Ticket> listLiveTickets(@Valid @ParameterObject Paging paging, @AuthenticationPrincipal Jwt token) {
        return liveTickets.page(AccessTokens.accountId(token), paging);
    }

    @Override
    public List<TicketQuery.Answer> latestTickets(TicketQuery query) {
        return finder.answer(query, TICKETS_IN_AN_EVENT);
    }
}
