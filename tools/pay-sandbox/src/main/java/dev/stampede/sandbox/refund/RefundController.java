package dev.stampede.sandbox.refund;

import dev.stampede.sandbox.callback.NotifyUrl;
import dev.stampede.sandbox.protocol.SignatureInterceptor;
import dev.stampede.sandbox.protocol.SignedMessages;
import dev.stampede.sandbox.protocol.WechatController;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;

@WechatController
class RefundController {

    private final Refunds refunds;
    private final SignedMessages messages;
    private final RefundCompletionJob completionJob;

    RefundController(Refunds refunds, SignedMessages messages, RefundCompletionJob completionJob) {
        this.refunds = refunds;
        this.messages = messages;
        this.completionJob = completionJob;
    }

    @PostMapping("/v3/refund/domestic/refunds")
    ResponseEntity<byte[]> refund(@RequestAttribute(SignatureInterceptor.BODY) String body) {
        RefundRequest request = messages.read(body, RefundRequest.class);
        if (request.notifyUrl() != null) {
            NotifyUrl.check(request.notifyUrl());
        }
        RefundReply reply = refunds.accept(request);
        completionJob.wake();
        return messages.ok(reply);
    }

    @GetMapping("/v3/refund/domestic/refunds/{number}")
    ResponseEntity<byte[]> query(@PathVariable String number) {
        return messages.ok(refunds.query(number));
    }
}
