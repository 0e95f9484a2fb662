package dev.stampede.seckill.admin;

import static java.util.Objects.requireNonNull;

import dev.stampede.chassis.ServiceClients;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Problem;
import dev.stampede.common.calls.Timeouts;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClient;

/** What seckill asks the catalog service. A sale keeps the name that its product had when it was made. */
@Component
class Catalog {

    record Product(long id, String name, long priceCents) {}

    private record Products(List<Product> items) {}

    private final RestClient catalog;

    Catalog(ServiceClients clients, Timeouts timeouts) {
        catalog = clients.to("catalog", timeouts.request());
    }

    Product require(String id) {
        try {
            return requireNonNull(catalog.get()
                    .uri("/api/products/{id}", Ids.number("product", id.strip()))
                    .retrieve()
                    .body(Product.class));
        } catch (HttpClientErrorException.NotFound e) {
            throw Problem.notFound("product", id).asException();
        }
    }

    List<Product> first(int count) {
        return requireNonNull(catalog.get()
                        .uri("/api/products?limit={count}", count)
                        .retrieve()
                        .body(Products.class))
                .items();
    }
}
