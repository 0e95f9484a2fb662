package dev.stampede.sandbox.trade;

import dev.stampede.sandbox.callback.NotifyUrl;
import dev.stampede.sandbox.protocol.Merchant;
import dev.stampede.sandbox.protocol.SignatureInterceptor;
import dev.stampede.sandbox.protocol.SignedMessages;
import dev.stampede.sandbox.protocol.WechatController;
import dev.stampede.sandbox.protocol.WechatErrorCode;
import jakarta.validation.constraints.NotBlank;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestParam;

@WechatController
class TradeController {

    private final Trades trades;
    private final SignedMessages messages;
    private final Merchant merchant;

    TradeController(Trades trades, SignedMessages messages, Merchant merchant) {
        this.trades = trades;
        this.messages = messages;
        this.merchant = merchant;
    }

    @PostMapping("/v3/pay/transactions/native")
    ResponseEntity<byte[]> prepayNative(@RequestAttribute(SignatureInterceptor.BODY) String body) {
        return messages.ok(Map.of("code_url", trades.prepay(readPrepay(body), TradeType.NATIVE)));
    }

    @PostMapping("/v3/pay/transactions/h5")
    ResponseEntity<byte[]> prepayH5(@RequestAttribute(SignatureInterceptor.BODY) String body) {
        PrepayRequest prepay = readPrepay(body);
        prepay.checkScene();
        return messages.ok(Map.of("h5_url", trades.prepay(prepay, TradeType.MWEB)));
    }

    @GetMapping("/v3/pay/transactions/out-trade-no/{number}")
    ResponseEntity<byte[]> query(@PathVariable String number, @RequestParam(defaultValue = "") String mchid) {
        merchant.checkMchid(mchid);
        return messages.ok(TradeReply.of(trades.query(checked(number)), merchant));
    }

    @PostMapping("/v3/pay/transactions/out-trade-no/{number}/close")
    ResponseEntity<byte[]> close(
            @PathVariable String number, @RequestAttribute(SignatureInterceptor.BODY) String body) {
        merchant.checkMchid(messages.read(body, Close.class).mchid());
        trades.close(checked(number));
        return messages.noContent();
    }

    private PrepayRequest readPrepay(String body) {
        PrepayRequest prepay = messages.read(body, PrepayRequest.class);
        merchant.checkMchid(prepay.mchid());
        merchant.checkAppid(prepay.appid());
        NotifyUrl.check(prepay.notifyUrl());
        return prepay;
    }

    private static String checked(String number) {
        if (!number.matches(PrepayRequest.NUMBER)) {
            throw WechatErrorCode.PARAM_ERROR.because("out_trade_no must be 6 to 32 letters, digits or _-|*.");
        }
        return number;
    }

    private record Close(@NotBlank String mchid) {}
}
