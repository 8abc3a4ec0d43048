-- A small library of format 1. Every later version must open it, so this file never changes.
PRAGMA application_id = 1347704137;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE apart (
        record INTEGER, other INTEGER, PRIMARY KEY (record, other)) WITHOUT ROWID;
CREATE TABLE authored (
        researcher INTEGER REFERENCES researchers ON DELETE CASCADE, record INTEGER,
        PRIMARY KEY (researcher, record)) WITHOUT ROWID;
INSERT INTO "authored" VALUES(1,6);
CREATE TABLE changes (
        revision INTEGER, paper INTEGER, PRIMARY KEY (revision, paper)) WITHOUT ROWID;
INSERT INTO "changes" VALUES(1,1);
INSERT INTO "changes" VALUES(1,2);
INSERT INTO "changes" VALUES(1,3);
INSERT INTO "changes" VALUES(1,4);
INSERT INTO "changes" VALUES(2,1);
INSERT INTO "changes" VALUES(2,5);
INSERT INTO "changes" VALUES(3,6);
INSERT INTO "changes" VALUES(4,4);
CREATE TABLE contexts (id INTEGER PRIMARY KEY AUTOINCREMENT, data TEXT NOT NULL);
INSERT INTO "contexts" VALUES(1,'{"id":1,"title":"Abelhas","researchers":[1],"seeds":[1],"text":"pollen","filter":"year:2000..","weights":{"Novelty":0.6},"digested":6}');
CREATE TABLE keys (
        key INTEGER, record INTEGER, PRIMARY KEY (key, record)) WITHOUT ROWID;
INSERT INTO "keys" VALUES(-5102556260188897942,4);
INSERT INTO "keys" VALUES(-3522119821647890497,3);
INSERT INTO "keys" VALUES(-2723169507357211812,1);
INSERT INTO "keys" VALUES(-2723169507357211812,5);
INSERT INTO "keys" VALUES(1208609292220116934,6);
INSERT INTO "keys" VALUES(2483700417290659252,2);
INSERT INTO "keys" VALUES(3302025812168809147,1);
INSERT INTO "keys" VALUES(5317676491820660232,5);
INSERT INTO "keys" VALUES(5342414936028767940,6);
INSERT INTO "keys" VALUES(7086376649297113190,3);
INSERT INTO "keys" VALUES(8180320512527900863,4);
INSERT INTO "keys" VALUES(9016264021277141166,2);
INSERT INTO "keys" VALUES(9040950926662174795,1);
INSERT INTO "keys" VALUES(9040950926662174795,5);
CREATE TABLE lookups (record INTEGER PRIMARY KEY, method TEXT NOT NULL, day TEXT NOT NULL);
CREATE TABLE ratings (
        id INTEGER PRIMARY KEY, context INTEGER NOT NULL REFERENCES contexts ON DELETE CASCADE,
        record INTEGER NOT NULL, rating TEXT NOT NULL, UNIQUE (context, record));
INSERT INTO "ratings" VALUES(1,1,2,'good');
CREATE TABLE reading (
        id INTEGER PRIMARY KEY, record INTEGER NOT NULL UNIQUE, read INTEGER NOT NULL,
        note TEXT NOT NULL);
INSERT INTO "reading" VALUES(1,3,0,'For chapter 2');
CREATE TABLE records (
        id INTEGER PRIMARY KEY, paper INTEGER NOT NULL, data TEXT NOT NULL);
INSERT INTO "records" VALUES(1,1,'{"source":"jsonl","title":"Hive sensors in winter","id":"hive","authors":["Tomas Vale"],"year":2020,"doi":"10.5555/hive","citations":3,"citation_source":"jsonl"}');
INSERT INTO "records" VALUES(2,2,'{"source":"jsonl","title":"Swarm decisions at the hive","id":"swarm","year":2021,"keywords":["swarms"]}');
INSERT INTO "records" VALUES(3,3,'{"source":"jsonl","title":"Pollen and the hive in spring","id":"pollen","abstract":"Counts of pollen grains.","year":2022}');
INSERT INTO "records" VALUES(4,4,'{"source":"jsonl","title":"A paper about something else","id":"gone","year":2022}');
INSERT INTO "records" VALUES(5,1,'{"source":"bibtex","title":"Hive Sensors in Winter","venue":"Apiary Notes","doi":"10.5555/hive"}');
INSERT INTO "records" VALUES(6,6,'{"source":"dblp","title":"Nectar flows in orchards","key":"journals/x/Lima19","authors":["Inês Lima"],"author_ids":["dblp:00/0000"],"venue":"Apiary Notes","year":2019,"url":"https://dblp.org/rec/journals/x/Lima19"}');
CREATE TABLE removed (record INTEGER PRIMARY KEY);
INSERT INTO "removed" VALUES(4);
CREATE TABLE researchers (id INTEGER PRIMARY KEY AUTOINCREMENT, data TEXT NOT NULL);
INSERT INTO "researchers" VALUES(1,'{"id":1,"name":"Inês Lima","sources":[{"source":"dblp","name":"Inês Lima","dblp":"00/0000"}],"off":{"since":2015}}');
CREATE TABLE revisions (id INTEGER PRIMARY KEY, token TEXT NOT NULL);
INSERT INTO "revisions" VALUES(1,'624e342d22ffd7ec');
INSERT INTO "revisions" VALUES(2,'6b92f1d3ce92c6d8');
INSERT INTO "revisions" VALUES(3,'0f59e787278b59e8');
INSERT INTO "revisions" VALUES(4,'e6a422a321166d01');
CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "state" VALUES('deleted contexts','[{"context":{"id":2,"title":"Old","digested":6},"papers":{},"values":[]}]');
INSERT INTO "state" VALUES('feeds','{"cs.IR":null}');
CREATE TABLE value_ratings (
        context INTEGER REFERENCES contexts ON DELETE CASCADE, attribute TEXT, value TEXT,
        label TEXT NOT NULL, rating TEXT NOT NULL, PRIMARY KEY (context, attribute, value));
INSERT INTO "value_ratings" VALUES(1,'topic','varroa','varroa','bad');
CREATE INDEX records_by_paper ON records (paper);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('researchers',1);
INSERT INTO "sqlite_sequence" VALUES('contexts',2);
COMMIT;
