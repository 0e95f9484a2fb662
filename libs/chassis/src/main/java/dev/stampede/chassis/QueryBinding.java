package dev.stampede.chassis;

import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.InitBinder;
import org.springframework.web.servlet.support.ExtendedServletRequestDataBinder;

/** Limits how Spring fills a record like {@link Paging}: through its constructor, and not from headers. */
@ControllerAdvice
class QueryBinding {

    @InitBinder
    void restrict(WebDataBinder binder) {
        // Otherwise every name in a query is also tried as a property path, and a malformed path throws.
        binder.setDeclarativeBinding(true);
        if (binder instanceof ExtendedServletRequestDataBinder withHeaders) {
            withHeaders.setHeaderPredicate(_ -> false);
        }
    }
}
