-- CreateTable
CREATE TABLE "Companion" (
    "assetId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "sha256" TEXT NOT NULL,

    PRIMARY KEY ("assetId", "name"),
    CONSTRAINT "Companion_assetId_fkey" FOREIGN KEY ("assetId") REFERENCES "Asset" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
