package dev.stampede.chassis;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.boot.webmvc.error.ErrorController;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tomcat sends here the errors that no controller has seen, such as a TRACE request. They become problems too. */
@RestController
class ServletErrorController implements ErrorController {

    @RequestMapping("/error")
    void answer(HttpServletRequest request) {
        int status = request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) instanceof Integer code ? code : 404;
        if (status >= 500) {
            throw ErrorCode.INTERNAL_ERROR.exception();
        }
        String detail = request.getAttribute(RequestDispatcher.ERROR_MESSAGE) instanceof String text && !text.isBlank()
                ? text
                : "The request was refused with status " + status + ".";
        throw Problem.ofFramework(status, detail).asException();
    }
}
