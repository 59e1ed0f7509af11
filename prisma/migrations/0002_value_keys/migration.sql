-- CreateTable
CREATE TABLE "ValueKey" (
    "id" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,

    CONSTRAINT "ValueKey_pkey" PRIMARY KEY ("id")
);
