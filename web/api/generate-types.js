// Writes types.d.ts from schemas.generated.json, which GeneratedFilesTest keeps equal to the shop's OpenAPI document.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const json = readFileSync(new URL("schemas.generated.json", import.meta.url), "utf8");
const $defs = JSON.parse(json.replaceAll("#/components/schemas/", "#/$defs/"));

const types = await compile({ type: "object", $defs }, "Api", {
  additionalProperties: false,
  strictIndexSignatures: true,
  unreachableDefinitions: true,
});

// OpenAPI has no generics. It has PageAd, PageOrder and so on, which differ only in their items.
const page = 'export type Page<T> = Omit<PageAd, "items"> & { items: T[] };\n';

writeFileSync(new URL("types.d.ts", import.meta.url), types + page);
