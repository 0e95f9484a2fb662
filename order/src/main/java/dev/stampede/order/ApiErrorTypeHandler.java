package dev.stampede.order;

import com.baomidou.mybatisplus.extension.handlers.AbstractJsonTypeHandler;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ApiError;
import org.springframework.stereotype.Component;

/** Lets MyBatis keep an {@link ApiError} in a text column, as JSON. */
@Component
class ApiErrorTypeHandler extends AbstractJsonTypeHandler<ApiError> {

    ApiErrorTypeHandler() {
        super(ApiError.class);
    }

    @Override
    public ApiError parse(String json) {
        return Json.read(json, ApiError.class);
    }

    @Override
    public String toJson(ApiError error) {
        return Json.write(error);
    }
}
