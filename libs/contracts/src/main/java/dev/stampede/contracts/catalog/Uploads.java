package dev.stampede.contracts.catalog;

import dev.stampede.contracts.error.ErrorCode;

/** The routes whose body is a file, and its limits. */
public final class Uploads {

    public static final String PICTURE_PATH = "/api/admin/images";
    public static final int MAX_PICTURE_MEGABYTES = 5;
    public static final String IMPORT_PATH = "/api/admin/products/import";
    public static final int MAX_IMPORT_MEGABYTES = 64;

    public static final String SHIPMENTS_PATH = "/api/admin/orders/shipments";

    private Uploads() {}

    /** Ends the request as a 413 if a file has too many bytes. */
    public static void checkSize(long bytes, int maxMegabytes) {
        if (bytes > (long) maxMegabytes << 20) {
            throw ErrorCode.FILE_TOO_LARGE.exception(maxMegabytes);
        }
    }
}
