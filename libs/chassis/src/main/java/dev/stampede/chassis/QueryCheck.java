package dev.stampede.chassis;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.stampede.contracts.error.ErrorCode;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/**
 * Refuses a query that Spring would guess at: a parameter with an index, or with two values. An admin's list also
 * refuses a name that it does not know, because a misspelt filter would list everything. So do an export, an import and a sum. Other routes ignore such a
 * name, because links to a shop often carry tracking parameters.
 */
class QueryCheck implements HandlerInterceptor {

    /** Every list allows these, even a short one that has no second page. */
    private static final Set<String> PAGING = Set.of("limit", "cursor");

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getQueryString() == null || !(handler instanceof HandlerMethod route)) {
            return true;
        }
        Map<String, Class<?>> known = parametersOf(route);
        boolean adminList = request.getRequestURI().startsWith("/api/admin/")
                && (route.getMethod().getReturnType() == Page.class
                        || request.getRequestURI().matches(".*/(export|import|summary|shipments)"));
        if (known.isEmpty() && !adminList) {
            return true;
        }
        ListMultimap<String, String> given = ArrayListMultimap.create();
        request.getParameterMap().forEach((name, values) -> {
            String plainName = name.replaceFirst("(?s)\\[.*", "");
            if (known.containsKey(plainName)) {
                requireNoIndex(name, plainName);
                given.putAll(plainName, List.of(values));
            } else if (adminList && !PAGING.contains(name)) {
                throw ErrorCode.UNKNOWN_PARAMETER.exception(name, known.keySet());
            }
        });
        known.forEach((name, type) -> requireOneValue(name, type, given.get(name)));
        return true;
    }

    /** The names and types of a route's query: each {@code @RequestParam}, and the fields of a record like Paging. */
    private static Map<String, Class<?>> parametersOf(HandlerMethod route) {
        var known = new TreeMap<String, Class<?>>();
        for (Parameter parameter : route.getMethod().getParameters()) {
            if (parameter.isAnnotationPresent(RequestParam.class)) {
                known.put(parameter.getName(), parameter.getType());
            } else if (parameter.getType().isRecord() && !parameter.isAnnotationPresent(RequestBody.class)) {
                Stream.of(parameter.getType().getRecordComponents())
                        .forEach(field -> known.put(field.getName(), field.getType()));
            }
        }
        return known;
    }

    /** Spring reads {@code ids[]=1} as {@code ids=1}, so that form is allowed. */
    private static void requireNoIndex(String name, String plainName) {
        if (!name.equals(plainName) && !name.equals(plainName + "[]")) {
            throw ErrorCode.INDEXED_PARAMETER.exception(name, plainName);
        }
    }

    /** Spring would take the first of two numbers, and join two texts with a comma, even two that are the same. */
    private static void requireOneValue(String name, Class<?> type, List<String> values) {
        int count = type == String.class ? values.size() : Set.copyOf(values).size();
        if (count > 1 && type != List.class) {
            throw ErrorCode.REPEATED_PARAMETER.exception(name);
        }
    }
}
