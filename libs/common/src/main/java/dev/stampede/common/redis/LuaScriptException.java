package dev.stampede.common.redis;

import org.springframework.dao.NonTransientDataAccessException;

/** One of our Lua scripts has a mistake, or met data that it cannot use. Redis itself is fine. The message names the file and the line. */
public final class LuaScriptException extends NonTransientDataAccessException {
    private static final long serialVersionUID = 1;

    LuaScriptException(String message) {
        super(message);
    }
}
