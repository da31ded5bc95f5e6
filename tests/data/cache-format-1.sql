-- A cache of format 1. Every later version must read it, so it must never be made again.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE facts (id INTEGER PRIMARY KEY AUTOINCREMENT, rules TEXT NOT NULL, data BLOB);
CREATE TABLE results (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        rules TEXT NOT NULL,
        value TEXT NOT NULL,
        seconds REAL NOT NULL,
        checksum TEXT NOT NULL
    );
INSERT INTO "results" VALUES(1,'a46f2b6be2e1567b2449f3859e7d2ea3cf350cfb','lines get 3 lives; loops; normal','"first"',0.0013,'53954d74ba046b665e21f58c179ee5d7e2ba6e86');
INSERT INTO "results" VALUES(2,'2707606decbcb55d3d055a15a06043453acfc6a3','lines get 3 lives; loops; normal','1',0.0026,'f8bff053bb05da8650b0a36b9edfa602d0cb5934');
INSERT INTO "results" VALUES(3,'0c4e535ebb4cfcad981033b6e9dad0ea066a5eda','lines get 3 lives; loops; normal','[8, 9, 10, 11]',0.0308,'164422bc2430e4caa6b92073046d562d2f99af82');
INSERT INTO "results" VALUES(4,'5b575af9f66520216096890bc6f31bc79002a4c0','lines get 3 lives; loops; normal','713',0.0142,'0a33859d1be5efae53b67fad57962d985126fd5e');
INSERT INTO "results" VALUES(5,'470ffdd3146c39833b87c8c0d8a0cc54e7a409a8','lines get 3 lives; loops; misere','"first"',0.0286,'3d8e17c4c49990923fa2987d662b35ad25869715');
INSERT INTO "results" VALUES(6,'5123468866b20fca2297aa5f4a55e0fc383f4a71','lines get 3 lives; loops; 3 players, winners by who is stuck: 3, 1, 2','"none"',0.0446,'32aad29d1bcc99bfd3cd7d13507c12d24d1d33f5');
INSERT INTO "results" VALUES(7,'dae1f09e64f4a78d31f8bce171b1e77535cc5184','lines get 4 arms; loops; normal','"second"',0.0136,'444d75b3910f45005786b37a5999ff90f351388a');
DELETE FROM "sqlite_sequence";
COMMIT;
