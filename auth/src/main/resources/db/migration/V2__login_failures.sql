-- Wrong passwords by name, whether or not an account has that name.
CREATE TABLE login_failures (
    -- SHA-256, since people type their password into the wrong field.
    name_hash   CHAR(64)    NOT NULL PRIMARY KEY,
    -- Each failure puts this further off.
    forgiven_at DATETIME(3) NOT NULL,
    KEY by_time (forgiven_at)
) CHARACTER SET ascii COLLATE ascii_bin;
