package dev.stampede.cli.demo;

/** An RFC 9457 error body, with the same fields and codes as those of the shop's services. */
record Problem(int status, String title, String code, String detail) {
    static final Problem NO_CREDENTIAL =
            new Problem(403, "Forbidden", "forbidden", "Only the gateway may call this. Send the request to the shop.");
    static final Problem NOT_FOUND = new Problem(404, "Not Found", "not_found", "There is no such route.");
    static final Problem CROWD_RUNNING = new Problem(409, "Conflict", "crowd_running", "A crowd is already under way.");
    static final Problem NOT_JSON = new Problem(
            415, "Unsupported Media Type", "invalid_request", "Send the body with \"Content-Type: application/json\".");

    static Problem badRequest(String detail) {
        return new Problem(400, "Bad Request", "invalid_request", detail);
    }

    static Problem methodNotAllowed(String method) {
        return new Problem(405, "Method Not Allowed", "invalid_request", "Method '" + method + "' is not supported.");
    }

    static Problem internalError(String detail) {
        return new Problem(500, "Internal Server Error", "internal_error", detail);
    }
}
