package dev.stampede.order.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.stampede.chassis.Creations;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.net.UnknownHostException;
import java.time.Instant;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.context.annotation.Import;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.crypto.keygen.Base64StringKeyGenerator;
import org.springframework.security.crypto.keygen.StringKeyGenerator;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Admin")
@Import(Creations.class)
class WebhookController {

    record NewWebhook(@NotNull @Size(max = 500) String url) {}

    /**
     * A webhook, without its secret.
     *
     * @param disabledError why its messages wait for the admin; null while it is on
     * @param pending the messages that are not delivered yet
     * @param failing those of them whose last attempt failed
     * @param lastError that of the newest
     */
    record WebhookView(
            String id,
            String url,
            Instant createdAt,
            @Nullable ApiError disabledError,
            long pending,
            long failing,
            @Nullable ApiError lastError) {

        /** In English. */
        @JsonProperty
        @Nullable
        String disabledReason() {
            return ApiError.detailOf(disabledError);
        }

        /** In English. */
        @JsonProperty
        @Nullable
        String lastProblem() {
            return ApiError.detailOf(lastError);
        }
    }

    private static final int MAX_WEBHOOKS = 10;

    private final StringKeyGenerator secrets = new Base64StringKeyGenerator();
    private final WebhookMapper webhooks;
    private final WebhookClient client;
    private final Creations creations;

    WebhookController(WebhookMapper webhooks, WebhookClient client, Creations creations) {
        this.webhooks = webhooks;
        this.client = client;
        this.creations = creations;
    }

    @Operation(
            summary = "Add a webhook",
            description =
                    "It gets order.paid, order.refunding, order.refunded and order.address_changed. "
                            + "Only this answer has its secret, and so has a repeat with the same Idempotency-Key. 409 too_many_webhooks.")
    @PostMapping("/api/admin/webhooks")
    @ResponseStatus(HttpStatus.CREATED)
    @Transactional
    WebhookMapper.CreatedWebhook createWebhook(
            @Valid @RequestBody NewWebhook request,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String key,
            @AuthenticationPrincipal Jwt token) {
        long id = creations.once(Creations.Request.of("webhook", token, key, request), () -> create(request));
        return webhooks.withSecret(id).orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("webhook", id));
    }

    @Operation(
            summary = "Change a webhook's URL",
            description =
                    "It keeps its secret and its messages. It is turned on, and its failed messages are sent again.")
    @PatchMapping("/api/admin/webhooks/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void editWebhook(@PathVariable String id, @Valid @RequestBody NewWebhook request) {
        long webhookId = require(id);
        webhooks.setUrl(webhookId, checked(request.url()).toString());
        sendAgain(webhookId);
    }

    @Operation(summary = "The webhooks, and how many of their messages wait or fail")
    @GetMapping("/api/admin/webhooks")
    Page<WebhookView> listWebhooks() {
        return new Page<>(webhooks.endpoints(), null)
                .map(webhook -> new WebhookView(
                        Long.toString(webhook.id()),
                        webhook.url(),
                        webhook.createdAt(),
                        webhook.disabledReason(),
                        webhook.pending(),
                        webhook.failing(),
                        failuresOf(webhook.id(), new Paging(1, null)).items().stream()
                                .map(WebhookMapper.WebhookFailure::error)
                                .findFirst()
                                .orElse(null)));
    }

    @Operation(summary = "A webhook's messages whose last attempt failed, newest orders first")
    @GetMapping("/api/admin/webhooks/{id}/failures")
    Page<WebhookMapper.WebhookFailure> listWebhookFailures(
            @PathVariable String id, @Valid @ParameterObject Paging paging) {
        return failuresOf(require(id), paging);
    }

    @Operation(summary = "Send a webhook's failed messages again now", description = "A disabled webhook is turned on.")
    @PostMapping("/api/admin/webhooks/{id}/retry")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void retryWebhook(@PathVariable String id) {
        sendAgain(require(id));
    }

    @Operation(summary = "Delete a webhook, with the messages that wait for it")
    @DeleteMapping("/api/admin/webhooks/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteWebhook(@PathVariable String id) {
        webhooks.delete(require(id));
    }

    private long create(NewWebhook request) {
        String url = checked(request.url()).toString();
        if (webhooks.ids().size() >= MAX_WEBHOOKS) {
            throw ErrorCode.TOO_MANY_WEBHOOKS.exception(MAX_WEBHOOKS);
        }
        String secret = "whsec_" + secrets.generateKey();
        webhooks.create(url, secret);
        return webhooks.idOf(secret);
    }

    private void sendAgain(long id) {
        webhooks.retryNow(id);
        webhooks.enable(id);
    }

    private Page<WebhookMapper.WebhookFailure> failuresOf(long id, Paging paging) {
        return Page.of(
                webhooks.failures(id, paging.beforeTimeId(), paging.size() + 1),
                paging.size(),
                WebhookMapper.WebhookFailure::id);
    }

    private long require(String id) {
        long number = Ids.number("webhook", id);
        if (!webhooks.ids().contains(number)) {
            throw ErrorCode.UNKNOWN_ID.exception("webhook", id);
        }
        return number;
    }

    /** The address is checked again for every message, because a name can come to mean another one. */
    private HttpUrl checked(String typed) {
        HttpUrl url = HttpUrl.parse(typed.strip());
        if (url == null || !url.username().isEmpty() || url.toString().length() > 2000) {
            throw ErrorCode.NOT_A_WEBHOOK_URL.exception();
        }
        try {
            var _ = client.allowedAddressesOf(url);
        } catch (UnknownHostException e) {
            throw ErrorCode.UNKNOWN_HOST.exception(url.host());
        }
        return url;
    }
}
