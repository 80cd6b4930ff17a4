-- AlterTable
ALTER TABLE "CastMember" ADD COLUMN "headOf" INTEGER;

-- AlterTable
ALTER TABLE "Scene" ADD COLUMN "gameMission" TEXT;
ALTER TABLE "Scene" ADD COLUMN "missionKey" TEXT;

-- CreateTable
CREATE TABLE "NoteChange" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "scope" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "before" TEXT,
    "after" TEXT,
    "source" TEXT NOT NULL,
    "createdAt" TEXT NOT NULL
);

-- CreateIndex
CREATE INDEX "NoteChange_scope_field_subject_idx" ON "NoteChange"("scope", "field", "subject");

-- Release 0.1.0 stored the built-in missions as if the user had set them, which would hide the script's titles.
UPDATE "SceneNote" SET "mission" = NULL WHERE "game" = 'SAN_ANDREAS' AND ("name", "mission") IN (VALUES
  ('bcesa4w', 'Wu Zi Mu'),
  ('bcesa5w', 'Farewell, my love...'),
  ('bcesar2', 'King in Exile'),
  ('bcesar4', 'Wu Zi Mu'),
  ('bcesar5', 'Farewell, my love...'),
  ('bcras1', 'Green Sabre'),
  ('bcras2', 'Green Sabre'),
  ('bhill1', 'Vertical Bird'),
  ('cas_6a', 'The Meat Business'),
  ('cas_7b', 'Fish in a barrel'),
  ('smoke4a', 'Just Business'));

-- The wiki gave bhill1 the description of bhill2.
UPDATE "SceneNote" SET "description" = iif("name" = 'bhill2', 'Cutscene of the mission "Vertical Bird".', NULL)
WHERE "game" = 'SAN_ANDREAS' AND ("name" = 'bhill2' AND "description" IS NULL
  OR "name" = 'bhill1' AND "description" = 'Cutscene of the mission "Vertical Bird".');
