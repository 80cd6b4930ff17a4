-- DropIndex
DROP INDEX "Archive_collectionName_path_key";

-- DropIndex
DROP INDEX "NoteChange_scope_field_subject_idx";

-- AlterTable
ALTER TABLE "Archive" ADD COLUMN "changeNumber" INTEGER;

-- AlterTable
ALTER TABLE "LineEdit" ADD COLUMN "base" TEXT;
ALTER TABLE "LineEdit" ADD COLUMN "replacedIn" INTEGER;

-- AlterTable
ALTER TABLE "Scene" ADD COLUMN "description" TEXT;
ALTER TABLE "Scene" ADD COLUMN "ownMission" TEXT;

-- CreateTable
CREATE TABLE "Change" (
    "number" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "summary" TEXT NOT NULL,
    "createdAt" TEXT NOT NULL,
    "undoes" INTEGER,
    "undoneBy" INTEGER,
    "requestId" TEXT
);

-- CreateTable
CREATE TABLE "ChangedCollection" (
    "collectionName" TEXT NOT NULL,
    "changeNumber" INTEGER NOT NULL,

    PRIMARY KEY ("collectionName", "changeNumber"),
    CONSTRAINT "ChangedCollection_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "Collection" ("name") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ChangedCollection_changeNumber_fkey" FOREIGN KEY ("changeNumber") REFERENCES "Change" ("number") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "GameFile" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "collectionName" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "assetName" TEXT NOT NULL,
    "slot" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "sha256" TEXT NOT NULL,
    "changeNumber" INTEGER,
    CONSTRAINT "GameFile_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "Collection" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Exchange" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "collectionName" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "mark" TEXT NOT NULL,
    "address" TEXT,
    "sha256" TEXT,
    "exported" BOOLEAN NOT NULL,
    "changeNumber" INTEGER,
    CONSTRAINT "Exchange_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "Collection" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "KeptBlob" (
    "collectionName" TEXT NOT NULL,
    "sha256" TEXT NOT NULL,

    PRIMARY KEY ("collectionName", "sha256"),
    CONSTRAINT "KeptBlob_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "Collection" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Note" (
    "scope" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    PRIMARY KEY ("scope", "field", "subject")
);

-- CreateTable
CREATE TABLE "ValueEdit" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "changeNumber" INTEGER NOT NULL,
    "scope" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "before" TEXT,
    "after" TEXT
);

-- Written by hand from here to RedefineTables.
-- The entries of a mod's archive that belong to no scene become files of the mod.
CREATE TEMP TABLE "Extra" AS
SELECT "Archive"."collectionName", ':archive/' || "lowerName" AS "slot", "entry"."name", "size", "sha256", min("position")
FROM "ArchiveEntry" AS "entry" JOIN "Archive" ON "Archive"."id" = "archiveId"
JOIN "Collection" ON "Collection"."name" = "Archive"."collectionName"
WHERE "base" IS NOT NULL AND "entry"."slot" IS NULL AND "sha256" IS NOT NULL
    AND "archiveId" IN (
        SELECT max("id") FROM "Archive" WHERE "version" < 3 AND ("role" = 'CUTSCENES' OR "path" = ':extra entries')
        GROUP BY "collectionName")
    AND NOT EXISTS (
        SELECT 1 FROM "ArchiveEntry" AS "stock" JOIN "Archive" AS "games" ON "games"."id" = "stock"."archiveId"
        WHERE "games"."collectionName" = "base" AND ("stock"."lowerName", "stock"."sha256") = ("entry"."lowerName", "entry"."sha256"))
GROUP BY "Archive"."collectionName", "lowerName";
INSERT INTO "Asset" ("collectionName", "kind", "name", "revision") SELECT "collectionName", 'FILE', "slot", 1 FROM "Extra";
INSERT INTO "Revision" ("assetId", "number", "name", "kind", "summary", "changes", "createdAt")
SELECT "id", 1, "Asset"."name", 'IMPORT', 'import', json_array("Extra"."name" || ' added'), coalesce((
    SELECT min("createdAt") FROM "Revision" JOIN "Asset" AS "other" ON "other"."id" = "assetId"
    WHERE "other"."collectionName" = "Asset"."collectionName"), strftime('%Y-%m-%dT%H:%M:%fZ'))
FROM "Extra" JOIN "Asset" ON ("Asset"."collectionName", "kind", "Asset"."name") = ("Extra"."collectionName", 'FILE', "slot");
INSERT INTO "RevisionFile" ("assetId", "number", "slot", "name", "size", "sha256")
SELECT "id", 1, "slot", "Extra"."name", "size", "sha256"
FROM "Extra" JOIN "Asset" ON ("Asset"."collectionName", "kind", "Asset"."name") = ("Extra"."collectionName", 'FILE', "slot");
DROP TABLE "Extra";
DELETE FROM "ArchiveEntry" WHERE "archiveId" IN (SELECT "id" FROM "Archive" WHERE "path" = ':extra entries');
DELETE FROM "Archive" WHERE "path" = ':extra entries';

-- Each revision becomes a change, and so do the notes that were stored together.
CREATE TEMP TABLE "Past" AS
SELECT *, row_number() OVER (ORDER BY "moment", "assetId", "number") AS "changeNumber" FROM (
    SELECT "assetId", "number", NULL AS "scope", "summary", "createdAt",
        max("createdAt") OVER (PARTITION BY "assetId" ORDER BY "number") AS "moment"
    FROM "Revision"
    UNION ALL
    SELECT NULL, min("id"), "scope", "source", "createdAt", "createdAt" FROM "NoteChange" GROUP BY "scope", "source", "createdAt");
CREATE INDEX "Past_revision" ON "Past"("assetId", "number");
INSERT INTO "Change" ("number", "summary", "createdAt")
SELECT "changeNumber", iif("scope" IS NULL OR "summary" IN ('sceneDescribe', 'modelDescribe', 'speakerSet'), "summary", 'notesImport from ' || "summary"), "createdAt"
FROM "Past";
INSERT INTO "ChangedCollection"
SELECT "collectionName", "changeNumber" FROM "Past" JOIN "Asset" ON "id" = "assetId"
UNION SELECT "name", "changeNumber" FROM "Past" JOIN "Collection" ON "base" IS NULL AND "scope" IN ("name", "game");

-- Notes stay the game's. One that was cleared is now empty, and one that was never set has no value.
INSERT INTO "ValueEdit" ("changeNumber", "scope", "field", "subject", "before", "after")
SELECT "changeNumber", "note"."scope", "field", "subject",
    coalesce(lag(coalesce("after", '')) OVER (PARTITION BY "note"."scope", "field", "subject" ORDER BY "id"), iif("field" GLOB 'SCENE_*', "before", NULL)),
    coalesce("after", '')
FROM "NoteChange" AS "note" JOIN "Past" ON ("Past"."scope", "summary", "Past"."createdAt") = ("note"."scope", "source", "note"."createdAt")
ORDER BY "id";
INSERT INTO "Note"
SELECT "scope", "field", "subject", coalesce("after", '') FROM "NoteChange"
WHERE "id" IN (SELECT max("id") FROM "NoteChange" GROUP BY "scope", "field", "subject");
INSERT OR REPLACE INTO "Note"
SELECT "game", 'SCENE_DESCRIPTION', "name", "description" FROM "SceneNote" WHERE "description" IS NOT NULL
UNION ALL SELECT "game", 'SCENE_MISSION', "name", "mission" FROM "SceneNote" WHERE "mission" IS NOT NULL;
-- A name in a list makes a scene, though the list says nothing of it.
INSERT INTO "Note" SELECT "game", 'LISTED', "name", 'listed' FROM "SceneNote";
DROP TABLE "NoteChange";
DROP TABLE "SceneNote";

-- A game came with the entries of its last whole cuts.img. Failing that, with the files that were imported first.
CREATE TEMP TABLE "Whole" AS
SELECT "collectionName", max("id") AS "archiveId" FROM "Archive"
WHERE "role" = 'CUTSCENES' AND "version" < 3 AND ('/' || "path") GLOB '*/cuts.img'
    AND EXISTS (SELECT 1 FROM "ArchiveEntry" WHERE "archiveId" = "id")
GROUP BY "collectionName";
INSERT INTO "GameFile" ("collectionName", "kind", "assetName", "slot", "name", "size", "sha256")
SELECT "collectionName", "assetKind", "assetName", "slot", "name", "size", "sha256" FROM (
    SELECT "collectionName", "Asset"."kind" AS "assetKind", "Revision"."name" AS "assetName", "Revision"."kind", "slot",
        "file"."name", "size", "sha256", min("file"."number")
    FROM "RevisionFile" AS "file" JOIN "Revision" USING ("assetId", "number") JOIN "Asset" ON "id" = "assetId"
    JOIN "Collection" ON "Collection"."name" = "collectionName" AND "base" IS NULL
    WHERE "Asset"."kind" <> 'SCENE' OR "collectionName" NOT IN (SELECT "collectionName" FROM "Whole")
    GROUP BY "collectionName", "Asset"."kind", "slot")
WHERE "kind" = 'IMPORT';
INSERT INTO "GameFile" ("collectionName", "kind", "assetName", "slot", "name", "size", "sha256")
SELECT "Archive"."collectionName", 'SCENE', "assetName", "held"."slot", "entry"."name", "entry"."size", "entry"."sha256"
FROM "Archive" JOIN "ArchiveEntry" AS "entry" ON "entry"."archiveId" = "Archive"."id" AND "entry"."sha256" IS NOT NULL
JOIN (
    SELECT "collectionName", "slot", "Revision"."name" AS "assetName", min("number")
    FROM "RevisionFile" JOIN "Revision" USING ("assetId", "number") JOIN "Asset" ON "id" = "assetId" AND "Asset"."kind" = 'SCENE'
    JOIN "Collection" ON "Collection"."name" = "collectionName" AND "base" IS NULL GROUP BY "collectionName", "slot"
) AS "held" ON ("held"."collectionName", "held"."slot") = ("Archive"."collectionName", "lowerName")
WHERE "Archive"."id" IN (SELECT "archiveId" FROM "Whole") OR "version" = 3 AND "role" = 'CUTSCENES'
ORDER BY "Archive"."id", "position" DESC;
DROP TABLE "Whole";

UPDATE "LineEdit" AS "edit" SET "replacedIn" = "later"."next" FROM (
    SELECT rowid AS "row", lead("number") OVER (PARTITION BY "assetId", "table", "key" ORDER BY "number") AS "next" FROM "LineEdit"
) AS "later" WHERE "later"."row" = "edit".rowid;
-- Release 0.1.0 stored whole texts, and named a key only in its words. An edit with no codes keeps the name.
INSERT OR IGNORE INTO "LineEdit" ("assetId", "number", "table", "key", "replacedIn")
SELECT "assetId", "number", '', upper(substr("changes"->>0, 1, instr("changes"->>0, ' ') - 1)), "number"
FROM "Revision" WHERE "summary" = 'textSet' AND "linesDigest" IS NULL AND instr("changes"->>0, ' ');

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_KnownPath" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "address" TEXT NOT NULL,
    "collectionName" TEXT NOT NULL,
    "sha256" TEXT,
    "exported" BOOLEAN NOT NULL,
    "changeNumber" INTEGER,
    CONSTRAINT "KnownPath_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "Collection" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_KnownPath" ("address", "collectionName", "exported", "sha256") SELECT "address", "collectionName", "exported", "sha256" FROM "KnownPath";
DROP TABLE "KnownPath";
ALTER TABLE "new_KnownPath" RENAME TO "KnownPath";
CREATE INDEX "KnownPath_address_idx" ON "KnownPath"("address");
CREATE INDEX "KnownPath_collectionName_idx" ON "KnownPath"("collectionName");
CREATE TABLE "new_Revision" (
    "assetId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "changeNumber" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "parentAssetId" INTEGER,
    "parentNumber" INTEGER,
    "hidesGame" BOOLEAN NOT NULL DEFAULT false,
    "summary" TEXT NOT NULL,
    "differences" TEXT NOT NULL,
    "createdAt" TEXT NOT NULL,
    "linesDigest" TEXT,

    PRIMARY KEY ("assetId", "number"),
    CONSTRAINT "Revision_assetId_fkey" FOREIGN KEY ("assetId") REFERENCES "Asset" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
-- Written by hand: earlier releases kept differences only as words.
INSERT INTO "new_Revision" ("assetId", "createdAt", "hidesGame", "kind", "linesDigest", "name", "number", "parentAssetId", "parentNumber", "summary", "changeNumber", "differences")
SELECT "assetId", "Revision"."createdAt", "hidesGame", "Revision"."kind", "linesDigest", "Revision"."name", "number", "parentAssetId", "parentNumber", "Revision"."summary", "changeNumber", (
    SELECT json_group_array(json_object('record', 'words', 'words', "value",
        'key', iif("Asset"."kind" = 'GXT' AND "value" GLOB '* in *', upper(substr("value", 1, instr("value", ' ') - 1)), NULL)))
    FROM json_each("changes"))
FROM "Revision" JOIN "Past" USING ("assetId", "number") JOIN "Asset" ON "Asset"."id" = "assetId";
DROP TABLE "Past";
DROP TABLE "Revision";
ALTER TABLE "new_Revision" RENAME TO "Revision";
CREATE INDEX "Revision_changeNumber_idx" ON "Revision"("changeNumber");
CREATE TABLE "new_RevisionFile" (
    "assetId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "slot" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "sha256" TEXT NOT NULL,
    "path" TEXT,
    "base" TEXT,
    "laidOver" TEXT,
    "awaitsGame" BOOLEAN NOT NULL DEFAULT false,

    PRIMARY KEY ("assetId", "number", "slot"),
    CONSTRAINT "RevisionFile_assetId_number_fkey" FOREIGN KEY ("assetId", "number") REFERENCES "Revision" ("assetId", "number") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "RevisionFile_sha256_fkey" FOREIGN KEY ("sha256") REFERENCES "Blob" ("sha256") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_RevisionFile" ("assetId", "name", "number", "sha256", "size", "slot") SELECT "assetId", "name", "number", "sha256", "size", "slot" FROM "RevisionFile";
DROP TABLE "RevisionFile";
ALTER TABLE "new_RevisionFile" RENAME TO "RevisionFile";
CREATE INDEX "RevisionFile_sha256_idx" ON "RevisionFile"("sha256");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE UNIQUE INDEX "Change_requestId_key" ON "Change"("requestId");

-- CreateIndex
CREATE INDEX "Change_undoneBy_idx" ON "Change"("undoneBy");

-- CreateIndex
CREATE INDEX "ChangedCollection_changeNumber_idx" ON "ChangedCollection"("changeNumber");

-- CreateIndex
CREATE INDEX "GameFile_collectionName_kind_slot_idx" ON "GameFile"("collectionName", "kind", "slot");

-- CreateIndex
CREATE INDEX "Exchange_kind_mark_idx" ON "Exchange"("kind", "mark");

-- CreateIndex
CREATE INDEX "Exchange_collectionName_kind_idx" ON "Exchange"("collectionName", "kind");

-- CreateIndex
CREATE INDEX "ValueEdit_changeNumber_idx" ON "ValueEdit"("changeNumber");

-- CreateIndex
CREATE INDEX "ValueEdit_scope_field_subject_idx" ON "ValueEdit"("scope", "field", "subject");

-- CreateIndex
CREATE INDEX "Archive_collectionName_path_idx" ON "Archive"("collectionName", "path");

-- CreateIndex
CREATE INDEX "LineEdit_assetId_replacedIn_key_idx" ON "LineEdit"("assetId", "replacedIn", "key");

-- CreateIndex
CREATE INDEX "LineEdit_key_assetId_number_idx" ON "LineEdit"("key", "assetId", "number");

-- Written by hand from here on.
UPDATE "RevisionFile" SET "path" = ':archive/' || "name" WHERE "slot" GLOB ':archive/*';
UPDATE "RevisionFile" SET "path" = ':archive/' || "name" WHERE ("assetId", "slot") IN (
    SELECT "Asset"."id", "slot" FROM "ArchiveEntry" JOIN "Archive" ON "Archive"."id" = "archiveId" AND "role" = 'CUTSCENES'
    JOIN "Collection" ON "Collection"."name" = "Archive"."collectionName" AND "base" IS NOT NULL
    JOIN "Asset" ON ("Asset"."collectionName", "kind", "Asset"."name" || '.ifp') = ("Collection"."name", 'SCENE', "slot"));

-- A mod's file was made from what its game had when the mod first held that file, or first held it again.
CREATE TEMP TABLE "Held" AS
SELECT "collectionName", "Asset"."kind" AS "assetKind", "assetId", "number", "slot", "sha256", "Revision"."kind", "changeNumber"
FROM "RevisionFile" JOIN "Revision" USING ("assetId", "number") JOIN "Asset" ON "id" = "assetId"
WHERE "Asset"."kind" IN ('SCENE', 'GXT');
CREATE INDEX "Held_slot" ON "Held"("collectionName", "slot", "changeNumber");
UPDATE "RevisionFile" AS "file" SET "base" = "made"."base", "laidOver" = "made"."base",
    "awaitsGame" = "made"."base" IS NULL AND "made"."kind" = 'IMPORT'
FROM (
    SELECT "own"."assetId", "own"."number", "own"."slot", "first"."kind", (
        SELECT "sha256" FROM "Held" AS "games"
        WHERE ("games"."collectionName", "games"."slot") = ("Collection"."base", "own"."slot")
            AND "games"."changeNumber" < "first"."changeNumber" AND ("games"."kind" = 'IMPORT' OR "first"."kind" <> 'IMPORT')
        ORDER BY "games"."changeNumber" DESC LIMIT 1) AS "base"
    FROM "Held" AS "own" JOIN "Collection" ON "name" = "own"."collectionName" AND "Collection"."base" IS NOT NULL
    JOIN "Held" AS "first" ON ("first"."collectionName", "first"."slot", "first"."changeNumber") = ("own"."collectionName", "own"."slot", (
        SELECT max("start"."changeNumber") FROM "Held" AS "start"
        WHERE ("start"."collectionName", "start"."slot") = ("own"."collectionName", "own"."slot") AND "start"."changeNumber" <= "own"."changeNumber"
            AND ("start"."number" = 1 OR "start"."kind" NOT IN ('RESTORE', 'REVERT')) AND NOT EXISTS (
                SELECT 1 FROM "RevisionFile" WHERE ("assetId", "number", "slot") = ("start"."assetId", "start"."number" - 1, "start"."slot"))))
) AS "made"
WHERE ("file"."assetId", "file"."number", "file"."slot") = ("made"."assetId", "made"."number", "made"."slot");
DROP TABLE "Held";
