package dev.stampede.sandbox.phone;

import dev.stampede.contracts.error.ProblemException;
import dev.stampede.sandbox.trade.Payment;
import dev.stampede.sandbox.trade.TradeType;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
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
    private final SimulatedPhone phone;

    PageController(SimulatedPhone phone) {
        this.phone = phone;
    }

    @GetMapping("/sandbox")
    ResponseEntity<String> scan(@RequestParam(defaultValue = "") String codeUrl, HttpServletRequest request) {
        var pages = new PhonePages(Visit.of(request));
        return codeUrl.isBlank() ? pages.askForCode() : pages.confirm(phone.scan(codeUrl), codeUrl);
    }

    /** Where an H5 link leads. */
    @GetMapping("/sandbox/h5")
    ResponseEntity<String> openH5Link(
            @RequestParam(name = "prepay_id", defaultValue = "") String prepayId, HttpServletRequest request) {
        return scan(TradeType.MWEB.code(prepayId), request);
    }

    @PostMapping("/sandbox")
    ResponseEntity<String> pay(@RequestParam(defaultValue = "") String codeUrl, HttpServletRequest request) {
        Payment payment = phone.pay(codeUrl);
        Visit visit = Visit.of(request);
        return visit.returnsByItself()
                ? ResponseEntity.status(HttpStatus.SEE_OTHER)
                        .header(HttpHeaders.LOCATION, visit.back())
                        .build()
                : new PhonePages(visit).paid(payment);
    }

    @ExceptionHandler
    ResponseEntity<String> refused(ProblemException refusal, HttpServletRequest request) {
        return new PhonePages(Visit.of(request)).refused(refusal.problem());
    }
}
