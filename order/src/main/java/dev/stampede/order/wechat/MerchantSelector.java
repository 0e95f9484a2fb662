package dev.stampede.order.wechat;

import static com.google.common.base.Preconditions.checkArgument;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.ProviderSettings;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Chooses the merchant account: the sandbox's in demo mode, else the real one if it is set, else none. */
@Component
class MerchantSelector {

    private final @Nullable SdkClients sdk;

    MerchantSelector(Environment environment, ProviderSettings settings) {
        Binder binder = Binder.get(environment);
        var real = binder.bind("stampede.wechat", Merchant.class);
        if (binder.bind("stampede.demo", Boolean.class).get()) {
            checkArgument(
                    !real.isBound(),
                    "STAMPEDE_WECHAT_… would take real money into a demo."
                            + " Remove those settings, or start a new shop with STAMPEDE_DEMO=false.");
            sdk = SdkClients.of(
                    binder.bind("stampede.sandbox-merchant", Merchant.class).get(),
                    binder.bind("stampede.services.pay-sandbox", URI.class).get(),
                    settings.timeout());
        } else {
            sdk = real.isBound() ? SdkClients.of(real.get(), null, settings.timeout()) : null;
        }
    }

    boolean hasMerchant() {
        return sdk != null;
    }

    SdkClients sdk() {
        if (sdk == null) {
            throw new ProviderFailure(ProviderFailure.Kind.REFUSED, ErrorCode.PAYMENTS_OFF.with());
        }
        return sdk;
    }
}
