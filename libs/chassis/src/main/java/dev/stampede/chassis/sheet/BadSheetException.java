package dev.stampede.chassis.sheet;

import dev.stampede.contracts.error.ApiError;

/** A file cannot be read from some row on. */
final class BadSheetException extends RuntimeException {

    private static final long serialVersionUID = 1;

    final int row;
    final transient ApiError error;

    BadSheetException(int row, ApiError error) {
        super(error.detail());
        this.row = row;
        this.error = error;
    }
}
