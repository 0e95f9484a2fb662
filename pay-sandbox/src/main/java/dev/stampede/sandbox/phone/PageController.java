package dev.stampede.sandbox.phone;

import dev.stampede.common.api.ProblemException;
import dev.stampede.sandbox.trade.Payment;
import dev.stampede.sandbox.trade.TradeType;
import io.swagger.v3.oas.annotations.Hidden;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Hidden
@RestController
class PageController {
    /** A page of the storefront. Its host is dropped, so that a link cannot lead the buyer to another site. */
    private static final Pattern SHOP_PAGE = Pattern.compile("https?://[^/]+(/(#/[\\w/]{0,200})?)");

    private final SimulatedPhone phone;

    PageController(SimulatedPhone phone) {
        this.phone = phone;
    }

    @GetMapping("/sandbox")
    ResponseEntity<String> scan(@RequestParam(defaultValue = "") String codeUrl) {
        return codeUrl.isBlank() ? PhonePages.askForCode() : PhonePages.confirm(phone.scan(codeUrl), codeUrl, "");
    }

    /** Where an H5 link leads. The merchant's page may add {@code redirect_url}, to which the buyer returns. */
    @GetMapping("/sandbox/h5")
    ResponseEntity<String> openH5Link(
            @RequestParam(name = "prepay_id", defaultValue = "") String prepayId,
            @RequestParam(name = "redirect_url", defaultValue = "") String redirectUrl) {
        String code = TradeType.MWEB.code(prepayId);
        return PhonePages.confirm(phone.scan(code), code, redirectUrl);
    }

    @PostMapping("/sandbox")
    ResponseEntity<String> pay(
            @RequestParam(defaultValue = "") String codeUrl, @RequestParam(defaultValue = "") String redirectUrl) {
        Payment payment = phone.pay(codeUrl);
        Matcher page = SHOP_PAGE.matcher(redirectUrl);
        return page.matches()
                ? ResponseEntity.status(HttpStatus.SEE_OTHER)
                        .header(HttpHeaders.LOCATION, page.group(1))
                        .build()
                : PhonePages.paid(payment);
    }

    @ExceptionHandler
    ResponseEntity<String> refused(ProblemException refusal) {
        return PhonePages.refused(refusal.problem());
    }
}
