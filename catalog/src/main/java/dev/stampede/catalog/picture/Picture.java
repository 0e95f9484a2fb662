package dev.stampede.catalog.picture;

/**
 * A row of {@code pictures}.
 *
 * @param name the SHA-256 of the file when it was first stored, and its format as the extension
 * @param cleaned false if an earlier release stored it, so it may have metadata and has no thumbnails
 */
record Picture(long id, String name, int bytes, boolean cleaned) {

    static final String FOLDER = "/images/uploads/";
    static final String NAME_PATTERN = "[0-9a-f]{64}\\.(?:png|jpeg|gif|webp)";

    String format() {
        return name.substring(name.indexOf('.') + 1);
    }
}
