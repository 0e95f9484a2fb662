package dev.stampede.order;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ApiError;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.ibatis.type.BaseTypeHandler;
import org.apache.ibatis.type.JdbcType;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lets MyBatis keep an {@link ApiError} in a text column, as JSON. */
@Component
class ApiErrorTypeHandler extends BaseTypeHandler<@Nullable ApiError> {

    @Override
    public void setNonNullParameter(PreparedStatement statement, int index, @Nullable ApiError error, JdbcType type)
            throws SQLException {
        statement.setString(index, Json.write(requireNonNull(error)));
    }

    @Override
    public @Nullable ApiError getNullableResult(ResultSet row, String column) throws SQLException {
        return read(row.getString(column));
    }

    @Override
    public @Nullable ApiError getNullableResult(ResultSet row, int column) throws SQLException {
        return read(row.getString(column));
    }

    @Override
    public @Nullable ApiError getNullableResult(CallableStatement call, int column) throws SQLException {
        return read(call.getString(column));
    }

    private static @Nullable ApiError read(@Nullable String json) {
        return json == null ? null : Json.read(json, ApiError.class);
    }
}
