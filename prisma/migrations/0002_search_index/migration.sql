-- Written by hand: Prisma cannot describe FTS5. The words arrive already folded, so "ascii" only splits at spaces.
CREATE VIRTUAL TABLE "SearchIndex" USING fts5(
    "words", content = 'SearchEntry', content_rowid = 'id', tokenize = 'ascii', detail = none, columnsize = 0
);

CREATE TRIGGER "SearchEntry_insert" AFTER INSERT ON "SearchEntry" BEGIN
    INSERT INTO "SearchIndex" (rowid, "words") VALUES (new."id", new."words");
END;

CREATE TRIGGER "SearchEntry_delete" AFTER DELETE ON "SearchEntry" BEGIN
    INSERT INTO "SearchIndex" ("SearchIndex", rowid, "words") VALUES ('delete', old."id", old."words");
END;
