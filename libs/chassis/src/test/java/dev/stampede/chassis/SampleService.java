package dev.stampede.chassis;

import dev.stampede.common.api.VisibleText;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.ServedBy;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.PostExchange;

/** A small service built on the chassis, started once for all tests. It borrows the catalog's secrets and schema. */
final class SampleService {

    /** The order service has two instances that answer, and the cart service has one that is dead. */
    static final StubService ORDER_1 = new StubService();

    static final StubService ORDER_2 = new StubService();

    static final String CREDENTIAL = Workspace.secret("catalog/service-credential");
    static final TestClient VISITOR = new TestClient(Workspace.freePort());
    static final TestClient BUYER = VISITOR.withToken(TestTokens.buyer(7));
    static final TestClient ADMIN = VISITOR.withToken(TestTokens.admin(1));
    static final TestClient OTHER_SERVICE = VISITOR.withHeader(ServiceCredential.HEADER, CREDENTIAL);

    static {
        SpringApplication.run(
                Application.class,
                "--spring.application.name=catalog",
                "--spring.config.import=classpath:stampede-common.yaml,classpath:stampede-chassis.yaml",
                "--spring.flyway.enabled=false",
                "--server.port=" + VISITOR.port(),
                "--stampede.secrets=" + Workspace.SECRETS.resolve("catalog"),
                "--stampede.mysql.port=" + TestMySql.SHARED.port(),
                "--stampede.services.order=" + ORDER_1.address() + "," + ORDER_2.address(),
                "--stampede.services.cart=" + StubService.deadAddress());
    }

    private SampleService() {}

    @SpringBootConfiguration
    @EnableAutoConfiguration
    @Import(Routes.class)
    static class Application {
        @Bean
        PublicRoutes publicRoutes() {
            return PublicRoutes.of("GET /api/things");
        }
    }

    enum Colour {
        RED,
        GREEN
    }

    record Thing(@NotNull String name, @NotNull @Min(1) Integer count, Colour colour, Instant at) {}

    record Options(@VisibleText String title, String note, Integer count, Long cents, Double rate, Boolean gift) {}

    @RestController
    static class Routes {
        private final JdbcClient mysql;
        private final ServiceClients clients;

        Routes(JdbcClient mysql, ServiceClients clients) {
            this.mysql = mysql;
            this.clients = clients;
        }

        /** Lists the numbers from 1 to 60. */
        @GetMapping("/api/things")
        Page<String> list(@Valid Paging paging) {
            var rows = LongStream.rangeClosed(paging.afterNumber() + 1, 60)
                    .limit(paging.size() + 1L)
                    .boxed()
                    .toList();
            return Page.of(rows, paging.size(), row -> row).map(Object::toString);
        }

        @PostMapping("/api/things")
        Thing create(@Valid @RequestBody Thing thing) {
            return thing;
        }

        @RequestMapping(
                path = "/api/options",
                method = {RequestMethod.POST, RequestMethod.PUT})
        Options echo(@Valid @RequestBody Options options) {
            return options;
        }

        @PostMapping("/api/no-body")
        void takeNoBody() {}

        @GetMapping({"/api/search", "/api/admin/search"})
        Page<String> search(
                @RequestParam(defaultValue = "") String q,
                @RequestParam(defaultValue = "") List<String> ids,
                @Valid Paging paging) {
            return new Page<>(List.of(q, String.join("+", ids), Integer.toString(paging.size())), null);
        }

        @GetMapping("/api/admin/short-list")
        Page<String> shortList() {
            return new Page<>(List.of(), null);
        }

        @GetMapping({"/api/me", "/api/admin/me"})
        long caller(@AuthenticationPrincipal Jwt token) {
            return AccessTokens.accountId(token);
        }

        @GetMapping({"/api/colour", "/internal/colour"})
        Colour colour(@RequestParam(defaultValue = "red") Colour colour) {
            return colour;
        }

        @GetMapping("/api/refusals/{status}")
        void refuse(@PathVariable int status) {
            ErrorCode code = switch (status) {
                case 429 -> ErrorCode.RATE_LIMITED;
                case 503 -> ErrorCode.UNAVAILABLE;
                default -> ErrorCode.ENDED;
            };
            throw code.problem().asException(30);
        }

        @GetMapping("/api/bug")
        void fail() {
            throw new IllegalStateException("A private detail of an intended failure");
        }

        @GetMapping("/api/bad-sql")
        void badSql() {
            mysql.sql("SELECT no_such_column").query().singleRow();
        }

        @GetMapping("/api/mysql")
        Map<String, Object> session() {
            return mysql.sql("SELECT @@time_zone AS zone, @@transaction_isolation AS isolation")
                    .query()
                    .singleRow();
        }

        @GetMapping("/api/calls/{service}")
        String call(@PathVariable String service) {
            Duration timeout = Duration.ofSeconds(3);
            return service.equals("order")
                    ? clients.create(OrderThings.class, timeout).ask(2, "question")
                    : clients.create(CartThings.class, timeout).ask();
        }
    }

    @ServedBy("order")
    interface OrderThings {
        @PostExchange("/internal/things")
        String ask(@RequestParam int size, @RequestBody String question);
    }

    @ServedBy("cart")
    interface CartThings {
        @GetExchange("/internal/things")
        String ask();
    }
}
