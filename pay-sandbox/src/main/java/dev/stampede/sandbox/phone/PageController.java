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

    private final Phone phone;

    PageController(Phone phone) {
        this.phone = phone;
    }

    @GetMapping("/sandbox")
    ResponseEntity<String> scan(@RequestParam(defaultValue = "") String codeUrl) {
        return codeUrl.isBlank() ? Screens.askForCode() : Screens.confirm(phone.scan(codeUrl), codeUrl);
    }

    @PostMapping("/sandbox")
    ResponseEntity<String> pay(@RequestParam(defaultValue = "") String codeUrl) {
        return Screens.paid(phone.pay(codeUrl));
    }

    @ExceptionHandler
    ResponseEntity<String> refused(ProblemException refusal) {
        return Screens.refused(refusal.problem());
    }
}
