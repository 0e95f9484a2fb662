package dev.stampede.sandbox.protocol;

import jakarta.validation.constraints.NotBlank;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/** The one merchant that the sandbox knows. */
@Validated
@ConfigurationProperties("stampede.sandbox-merchant")
public record Merchant(
        @NotBlank String appId,
        @NotBlank String merchantId,
        @NotBlank String merchantSerial,
        @NotBlank String publicKeyId) {

    public void checkMchid(String named) {
        if (!merchantId.equals(named)) {
            throw WechatErrorCode.PARAM_ERROR.because("mchid must name the merchant who signed the request.");
        }
    }

    public void checkAppid(String named) {
        if (!appId.equals(named)) {
            throw WechatErrorCode.APPID_MCHID_NOT_MATCH.because("appid does not belong to this merchant.");
        }
    }
}
