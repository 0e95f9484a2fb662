-- Whether the sale's units come from its product's inventory. The sales that exist keep units of their own.
ALTER TABLE sales ADD from_inventory BOOLEAN NOT NULL DEFAULT FALSE;
