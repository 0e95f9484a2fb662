-- One row in each service's schema, written at its first start and never changed.
-- The migration is a repeatable one so that it takes no version number from the services' own.
CREATE TABLE IF NOT EXISTS shop_mode (
    id   INT     NOT NULL PRIMARY KEY,
    demo BOOLEAN NOT NULL
);
