-- AlterTable
ALTER TABLE "Collection" ADD COLUMN "fonts" TEXT NOT NULL DEFAULT '{}';
ALTER TABLE "Collection" ADD COLUMN "removedAt" TEXT;

-- AlterTable
ALTER TABLE "Scene" ADD COLUMN "ifpAssetId" INTEGER;

-- DropTable
DROP TABLE "ImportedFile";

-- CreateTable
CREATE TABLE "KnownPath" (
    "address" TEXT NOT NULL PRIMARY KEY,
    "collectionName" TEXT NOT NULL,
    "sha256" TEXT,
    "exported" BOOLEAN NOT NULL,
    CONSTRAINT "KnownPath_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "Collection" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Fact" (
    "assetId" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    PRIMARY KEY ("assetId", "index"),
    CONSTRAINT "Fact_assetId_fkey" FOREIGN KEY ("assetId") REFERENCES "Asset" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Revision" (
    "assetId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "parentAssetId" INTEGER,
    "parentNumber" INTEGER,
    "hidesGame" BOOLEAN NOT NULL DEFAULT false,
    "summary" TEXT NOT NULL,
    "changes" TEXT NOT NULL,
    "createdAt" TEXT NOT NULL,
    "linesDigest" TEXT,

    PRIMARY KEY ("assetId", "number"),
    CONSTRAINT "Revision_assetId_fkey" FOREIGN KEY ("assetId") REFERENCES "Asset" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
-- Written by hand from here to DROP TABLE: release 0.1.0 kept a revision's kind and origin only in its summary.
INSERT INTO "new_Revision" ("assetId", "changes", "createdAt", "name", "number", "summary", "kind", "parentAssetId", "parentNumber")
SELECT "assetId", "changes", "createdAt", "name", "number", "summary",
    CASE
        WHEN "summary" = 'import' THEN 'IMPORT'
        WHEN "summary" = 'sceneCreate' THEN 'CREATE'
        WHEN "summary" GLOB 'sceneCopy from *' THEN 'COPY'
        WHEN "summary" = 'sceneRename' THEN 'RENAME'
        WHEN "summary" = 'sceneDelete' THEN 'DELETE'
        WHEN "summary" = 'sceneRestore' THEN 'RESTORE'
        WHEN "summary" GLOB '*Revert to [0-9]*' THEN 'REVERT'
        ELSE 'EDIT'
    END,
    iif("number" > 1, "assetId", NULL), nullif("number" - 1, 0)
FROM "Revision";
UPDATE "new_Revision" SET "parentNumber" = CAST(substr("summary", instr("summary", ' to ') + 4) AS INTEGER)
WHERE "kind" = 'REVERT' AND "summary" NOT GLOB '* to 0';
UPDATE "new_Revision" AS "restored" SET "parentNumber" = coalesce((
    SELECT max("number") FROM "RevisionFile" WHERE "assetId" = "restored"."assetId" AND "number" < "restored"."number"
), "parentNumber") WHERE "kind" = 'RESTORE';
-- The original is the revision that stood under that id at the time. Its collection may be gone.
UPDATE "new_Revision" AS "copy" SET ("parentAssetId", "parentNumber") = (
    SELECT "original"."assetId", "original"."number"
    FROM "Revision" AS "original" JOIN "Asset" ON "Asset"."id" = "original"."assetId" AND "Asset"."kind" = 'SCENE'
    WHERE 'sceneCopy from ' || "Asset"."collectionName" || '/' || "original"."name" = "copy"."summary"
        AND "original"."createdAt" <= "copy"."createdAt" AND "original"."assetId" <> "copy"."assetId"
    ORDER BY "original"."createdAt" DESC, "original"."number" DESC LIMIT 1
) WHERE "kind" = 'COPY';
DROP TABLE "Revision";
ALTER TABLE "new_Revision" RENAME TO "Revision";
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "KnownPath_collectionName_idx" ON "KnownPath"("collectionName");

-- CreateIndex
CREATE INDEX "Fact_type_key_idx" ON "Fact"("type", "key");

-- CreateTable
CREATE TABLE "LineEdit" (
    "assetId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "table" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "codes" TEXT,

    PRIMARY KEY ("assetId", "number", "table", "key"),
    CONSTRAINT "LineEdit_assetId_number_fkey" FOREIGN KEY ("assetId", "number") REFERENCES "Revision" ("assetId", "number") ON DELETE CASCADE ON UPDATE CASCADE
);
