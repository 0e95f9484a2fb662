package dev.stampede.contracts.auth;

/** What auth tells order of a buyer. */
public record AccountName(long id, String username, boolean blocked) {}
