package dev.stampede.sandbox.phone;

import dev.stampede.common.api.ProblemException;
import io.swagger.v3.oas.annotations.Hidden;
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
    ResponseEntity<String> scan(@RequestParam(defaultValue = "") String codeUrl) {
        return codeUrl.isBlank() ? PhonePages.askForCode() : PhonePages.confirm(phone.scan(codeUrl), codeUrl);
    }

    @PostMapping("/sandbox")
    ResponseEntity<String> pay(@RequestParam(defaultValue = "") String codeUrl) {
        return PhonePages.paid(phone.pay(codeUrl));
    }

    @ExceptionHandler
    ResponseEntity<String> refused(ProblemException refusal) {
        return PhonePages.refused(refusal.problem());
    }
}
