-- CreateTable
CREATE TABLE "ImportReceipt" (
    "request" TEXT NOT NULL PRIMARY KEY,
    "collectionName" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,
    "report" TEXT NOT NULL,
    CONSTRAINT "ImportReceipt_collectionName_fkey" FOREIGN KEY ("collectionName") REFERENCES "Collection" ("name") ON DELETE CASCADE ON UPDATE CASCADE
);
