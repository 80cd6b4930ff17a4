-- CreateTable
CREATE TABLE "GameFolder" (
    "collectionName" TEXT NOT NULL,
    "part" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "stamps" TEXT NOT NULL,

    PRIMARY KEY ("collectionName", "part"),
    CONSTRAINT "GameFolder_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "Collection" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "GameMap" (
    "collectionName" TEXT NOT NULL PRIMARY KEY,
    "size" INTEGER NOT NULL,
    "effects" TEXT NOT NULL,
    "parents" TEXT NOT NULL,
    "doors" TEXT NOT NULL,
    "timecyc" TEXT NOT NULL,
    CONSTRAINT "GameMap_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "Collection" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "MapModel" (
    "collectionName" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "id" REAL NOT NULL,
    "name" TEXT NOT NULL,
    "dictionary" TEXT NOT NULL,
    "distance" REAL NOT NULL,
    "flags" REAL NOT NULL,
    "hourOn" REAL,
    "hourOff" REAL,
    "isAnimated" BOOLEAN NOT NULL,
    "cells" TEXT NOT NULL,

    PRIMARY KEY ("collectionName", "index"),
    CONSTRAINT "MapModel_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "GameMap" ("collectionName") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "MapCell" (
    "collectionName" TEXT NOT NULL,
    "key" INTEGER NOT NULL,
    "placements" BLOB NOT NULL,

    PRIMARY KEY ("collectionName", "key"),
    CONSTRAINT "MapCell_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "GameMap" ("collectionName") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "MapModel_name_idx" ON "MapModel"("name");
