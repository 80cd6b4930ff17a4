-- CreateTable
CREATE TABLE "Collection" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "game" TEXT,
    "base" TEXT,
    "demo" BOOLEAN NOT NULL DEFAULT false,
    "kept" BOOLEAN NOT NULL DEFAULT false,
    "limits" TEXT NOT NULL DEFAULT '{}'
);

-- CreateTable
CREATE TABLE "Asset" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "collectionName" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "deleted" BOOLEAN NOT NULL DEFAULT false,
    "indexVersion" INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT "Asset_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "Collection" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Revision" (
    "assetId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "changes" TEXT NOT NULL,
    "createdAt" TEXT NOT NULL,

    PRIMARY KEY ("assetId", "number"),
    CONSTRAINT "Revision_assetId_fkey" FOREIGN KEY ("assetId") REFERENCES "Asset" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RevisionFile" (
    "assetId" INTEGER NOT NULL,
    "number" INTEGER NOT NULL,
    "slot" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "sha256" TEXT NOT NULL,

    PRIMARY KEY ("assetId", "number", "slot"),
    CONSTRAINT "RevisionFile_assetId_number_fkey" FOREIGN KEY ("assetId", "number") REFERENCES "Revision" ("assetId", "number") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "RevisionFile_sha256_fkey" FOREIGN KEY ("sha256") REFERENCES "Blob" ("sha256") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Blob" (
    "sha256" TEXT NOT NULL PRIMARY KEY,
    "bytes" BLOB NOT NULL
);

-- CreateTable
CREATE TABLE "ImportedFile" (
    "collectionName" TEXT NOT NULL,
    "slot" TEXT NOT NULL,
    "sha256" TEXT NOT NULL,

    PRIMARY KEY ("collectionName", "slot"),
    CONSTRAINT "ImportedFile_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "Collection" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Archive" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "collectionName" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "role" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    CONSTRAINT "Archive_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "Collection" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ArchiveEntry" (
    "archiveId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "lowerName" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "sha256" TEXT,
    "slot" TEXT,

    PRIMARY KEY ("archiveId", "position"),
    CONSTRAINT "ArchiveEntry_archiveId_fkey" FOREIGN KEY ("archiveId") REFERENCES "Archive" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ArchiveEntry_sha256_fkey" FOREIGN KEY ("sha256") REFERENCES "Blob" ("sha256") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SceneNote" (
    "game" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT,
    "mission" TEXT,

    PRIMARY KEY ("game", "name")
);

-- CreateTable
CREATE TABLE "Scene" (
    "assetId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "collectionName" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "game" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "durationMs" REAL,
    "hasCamera" BOOLEAN NOT NULL,
    CONSTRAINT "Scene_assetId_fkey" FOREIGN KEY ("assetId") REFERENCES "Asset" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Part" (
    "sceneId" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "startMs" REAL NOT NULL,
    "durationMs" REAL NOT NULL,
    "missionTextName" TEXT,

    PRIMARY KEY ("sceneId", "index"),
    CONSTRAINT "Part_sceneId_fkey" FOREIGN KEY ("sceneId") REFERENCES "Scene" ("assetId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Section" (
    "sceneId" INTEGER NOT NULL,
    "part" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "startMs" REAL NOT NULL,
    "durationMs" REAL,

    PRIMARY KEY ("sceneId", "part", "index"),
    CONSTRAINT "Section_sceneId_fkey" FOREIGN KEY ("sceneId") REFERENCES "Scene" ("assetId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "PartFlag" (
    "sceneId" INTEGER NOT NULL,
    "part" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "flag" TEXT,
    "spelling" TEXT NOT NULL,

    PRIMARY KEY ("sceneId", "part", "index"),
    CONSTRAINT "PartFlag_sceneId_fkey" FOREIGN KEY ("sceneId") REFERENCES "Scene" ("assetId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Model" (
    "name" TEXT NOT NULL PRIMARY KEY
);

-- CreateTable
CREATE TABLE "CastMember" (
    "sceneId" INTEGER NOT NULL,
    "part" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "subject" INTEGER NOT NULL,
    "modelName" TEXT NOT NULL,
    "inferred" BOOLEAN NOT NULL,

    PRIMARY KEY ("sceneId", "part", "index"),
    CONSTRAINT "CastMember_sceneId_fkey" FOREIGN KEY ("sceneId") REFERENCES "Scene" ("assetId") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "CastMember_modelName_fkey" FOREIGN KEY ("modelName") REFERENCES "Model" ("name") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CastAnimation" (
    "sceneId" INTEGER NOT NULL,
    "part" INTEGER NOT NULL,
    "castIndex" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "section" INTEGER,
    "name" TEXT NOT NULL,
    "lowerName" TEXT NOT NULL,
    "faceName" TEXT,
    "lowerFaceName" TEXT,

    PRIMARY KEY ("sceneId", "part", "castIndex", "index"),
    CONSTRAINT "CastAnimation_sceneId_fkey" FOREIGN KEY ("sceneId") REFERENCES "Scene" ("assetId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Subtitle" (
    "sceneId" INTEGER NOT NULL,
    "part" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "startMs" INTEGER NOT NULL,
    "sceneTimeMs" REAL NOT NULL,
    "durationMs" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "lowerKey" TEXT NOT NULL,

    PRIMARY KEY ("sceneId", "part", "index"),
    CONSTRAINT "Subtitle_sceneId_fkey" FOREIGN KEY ("sceneId") REFERENCES "Scene" ("assetId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SubtitleText" (
    "sceneId" INTEGER NOT NULL,
    "part" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "language" TEXT NOT NULL,
    "table" TEXT NOT NULL,
    "raw" TEXT NOT NULL,
    "text" TEXT,

    PRIMARY KEY ("sceneId", "part", "index", "language"),
    CONSTRAINT "SubtitleText_sceneId_fkey" FOREIGN KEY ("sceneId") REFERENCES "Scene" ("assetId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CameraKey" (
    "sceneId" INTEGER NOT NULL,
    "track" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "seconds" REAL NOT NULL,
    "x" REAL NOT NULL,
    "y" REAL,
    "z" REAL,
    "inX" REAL NOT NULL,
    "inY" REAL,
    "inZ" REAL,
    "outX" REAL NOT NULL,
    "outY" REAL,
    "outZ" REAL,

    PRIMARY KEY ("sceneId", "track", "index"),
    CONSTRAINT "CameraKey_sceneId_fkey" FOREIGN KEY ("sceneId") REFERENCES "Scene" ("assetId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SceneRecord" (
    "sceneId" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "part" INTEGER NOT NULL,
    "section" INTEGER,
    "tag" TEXT NOT NULL,
    "values" TEXT NOT NULL,

    PRIMARY KEY ("sceneId", "index"),
    CONSTRAINT "SceneRecord_sceneId_fkey" FOREIGN KEY ("sceneId") REFERENCES "Scene" ("assetId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AnimationFile" (
    "assetId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "collectionName" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "size" INTEGER NOT NULL,
    "sha256" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "packageName" TEXT,
    "frames" TEXT NOT NULL,
    CONSTRAINT "AnimationFile_assetId_fkey" FOREIGN KEY ("assetId") REFERENCES "Asset" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AnimationSet" (
    "fileId" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "name" TEXT,
    "lowerName" TEXT,
    "trackCount" INTEGER NOT NULL,
    "keyCount" INTEGER NOT NULL,
    "keyTimeCount" INTEGER,
    "firstTick" REAL,
    "lastTick" REAL,
    "ticksPerSecond" REAL,
    "durationMs" REAL,
    "tracks" TEXT NOT NULL,
    "bones" TEXT NOT NULL,

    PRIMARY KEY ("fileId", "index"),
    CONSTRAINT "AnimationSet_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "AnimationFile" ("assetId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Diagnostic" (
    "assetId" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "severity" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "file" TEXT,
    "line" INTEGER,
    "source" TEXT,

    PRIMARY KEY ("assetId", "index"),
    CONSTRAINT "Diagnostic_assetId_fkey" FOREIGN KEY ("assetId") REFERENCES "Asset" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SearchEntry" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "assetId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "detail" TEXT,
    "language" TEXT,
    "sceneTimeMs" REAL,
    "words" TEXT NOT NULL,
    CONSTRAINT "SearchEntry_assetId_fkey" FOREIGN KEY ("assetId") REFERENCES "Asset" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "Asset_indexVersion_idx" ON "Asset"("indexVersion");

-- CreateIndex
CREATE UNIQUE INDEX "Asset_collectionName_kind_name_key" ON "Asset"("collectionName", "kind", "name");

-- CreateIndex
CREATE INDEX "RevisionFile_sha256_idx" ON "RevisionFile"("sha256");

-- CreateIndex
CREATE UNIQUE INDEX "Archive_collectionName_path_key" ON "Archive"("collectionName", "path");

-- CreateIndex
CREATE INDEX "ArchiveEntry_lowerName_idx" ON "ArchiveEntry"("lowerName");

-- CreateIndex
CREATE INDEX "ArchiveEntry_sha256_idx" ON "ArchiveEntry"("sha256");

-- CreateIndex
CREATE UNIQUE INDEX "Scene_id_key" ON "Scene"("id");

-- CreateIndex
CREATE INDEX "Scene_collectionName_id_idx" ON "Scene"("collectionName", "id");

-- CreateIndex
CREATE INDEX "PartFlag_flag_sceneId_idx" ON "PartFlag"("flag", "sceneId");

-- CreateIndex
CREATE INDEX "CastMember_modelName_sceneId_idx" ON "CastMember"("modelName", "sceneId");

-- CreateIndex
CREATE INDEX "CastAnimation_lowerName_idx" ON "CastAnimation"("lowerName");

-- CreateIndex
CREATE INDEX "CastAnimation_lowerFaceName_idx" ON "CastAnimation"("lowerFaceName");

-- CreateIndex
CREATE INDEX "Subtitle_lowerKey_idx" ON "Subtitle"("lowerKey");

-- CreateIndex
CREATE UNIQUE INDEX "AnimationFile_id_key" ON "AnimationFile"("id");

-- CreateIndex
CREATE INDEX "AnimationSet_lowerName_idx" ON "AnimationSet"("lowerName");

-- CreateIndex
CREATE INDEX "SearchEntry_assetId_idx" ON "SearchEntry"("assetId");
