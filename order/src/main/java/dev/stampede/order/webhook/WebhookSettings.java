package dev.stampede.order.webhook;

import org.springframework.boot.context.properties.ConfigurationProperties;

/** The settings {@code order.webhooks}. */
@ConfigurationProperties("order.webhooks")
record WebhookSettings(boolean allowPrivateAddresses) {}
