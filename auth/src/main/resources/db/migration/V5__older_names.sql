-- An older account keeps its key, which may hold characters that show nothing. This table has that key as
-- Username.keyOf folds it, so that nobody can register a name that looks the same.
CREATE TABLE older_names (
    username_key VARCHAR(255) NOT NULL PRIMARY KEY
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT IGNORE INTO older_names
SELECT folded FROM (
    SELECT username_key,
        TRIM(REGEXP_REPLACE(REGEXP_REPLACE(username_key, '\\p{Default_Ignorable_Code_Point}', ''), '[\\p{Z}\\x{2800}]+', ' ')) AS folded
    FROM accounts) names
WHERE folded <> username_key;
