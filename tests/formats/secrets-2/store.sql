-- A store of schema 2, as the daemon wrote it under policy.yaml.
BEGIN TRANSACTION;
CREATE TABLE agents (id INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
CREATE TABLE call_ends (id INTEGER PRIMARY KEY AUTOINCREMENT, event INTEGER NOT NULL, time_us INTEGER) STRICT;
INSERT INTO "call_ends" VALUES(1,5,1798709209776053);
INSERT INTO "call_ends" VALUES(2,9,1798709209784830);
INSERT INTO "call_ends" VALUES(3,11,1798709209793371);
INSERT INTO "call_ends" VALUES(4,13,1798709209803378);
CREATE TABLE calls (id INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
INSERT INTO "calls" VALUES(-1957997466974491233,'{"session":{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"},"tool":"shell","owner":11065,"labels":["model","secret"],"gained":["secret"],"killed":null}');
INSERT INTO "calls" VALUES(-1957997466963513192,'{"session":{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"},"tool":"shell","owner":11065,"labels":["model"],"gained":[],"killed":null}');
INSERT INTO "calls" VALUES(-1957997466938871029,'{"session":{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"},"tool":"shell","owner":11065,"labels":["model"],"gained":[],"killed":null}');
INSERT INTO "calls" VALUES(-1957997466937418525,'{"session":{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"},"tool":"shell","owner":11065,"labels":["model","previous-tool","secret"],"gained":[],"killed":null}');
CREATE TABLE checkpoints (id INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
INSERT INTO "checkpoints" VALUES(1,'{"version":1,"host":"example","time":"2026-12-31T09:26:49.522263051Z","id":1,"hash":"651073cae41babecb4ae18a6f88c7cb49864eb3ee31fff5abb3782cbf9b976e4","removed":false,"key":"974016bfd03349e517f2865c029d004e7bdc45313c689fdbf6fd7445522bd20b","signature":"4eeb2d5066b2d366bc755bf09b44629798910ce94fed45a6701e21cee6713079764835d399e11250931004e70da2c4d4a1a7e1a2d9a47af25fbbe31f593bec04"}');
INSERT INTO "checkpoints" VALUES(15,'{"version":1,"host":"example","time":"2026-12-31T09:26:49.838683108Z","id":15,"hash":"f3a1079896fb6db624f0efe6373c1a84f0520c3d6338dcf76c9de01ce28fe614","removed":false,"key":"974016bfd03349e517f2865c029d004e7bdc45313c689fdbf6fd7445522bd20b","signature":"94ef593af27816cffeed878d6fc7c6d8d1ab5c6e814a673c56ce0e7ddc98d6c3154547fe37892238803d0ef49de19f99d338f025274e5ce18d3515f5c30f860f"}');
CREATE TABLE clues (id INTEGER PRIMARY KEY, uid INTEGER NOT NULL, clue TEXT NOT NULL) STRICT;
CREATE TABLE coresets (
    agent   TEXT NOT NULL,
    uid     INTEGER NOT NULL,
    time_us INTEGER NOT NULL,
    unread  INTEGER NOT NULL,
    state   TEXT NOT NULL,
    PRIMARY KEY (uid, agent)
) STRICT;
CREATE TABLE entries (
    id      INTEGER PRIMARY KEY,
    time_us INTEGER NOT NULL,
    session TEXT NOT NULL,
    entry   TEXT NOT NULL
) STRICT;
INSERT INTO "entries" VALUES(1,1798709209761336,'{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"}','{"observed":{"text":"Check the settings, then write to ann@customer.example","labelling":{"labels":["user"],"parts":[],"free_text":false},"time":{"secs":1798709209,"nanos":761242839},"call":null}}');
INSERT INTO "entries" VALUES(2,1798709209763828,'{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"}','{"issued":{"call":"e4d3cbad7ddeed9f","tool":"shell","time":{"secs":1798709209,"nanos":762934587},"values":[["cat .env",["model"]]],"requested":false}}');
INSERT INTO "entries" VALUES(3,1798709209773358,'{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"}','{"observed":{"text":"SIGNING=sk7Hq2Lw9Zr4Tb6Xn1Vd8Kc3\nPIN=hunter2x\n","labelling":{"labels":["previous-tool","secret"],"parts":[],"free_text":false},"time":{"secs":1798709209,"nanos":773275793},"call":"e4d3cbad7ddeed9f"}}');
INSERT INTO "entries" VALUES(4,1798709209777605,'{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"}','{"issued":{"call":"e4d3cbad7e867098","tool":"shell","time":{"secs":1798709209,"nanos":777022659},"values":[["mysql -pMy7wb32nQe shop",["model"]]],"requested":false}}');
INSERT INTO "entries" VALUES(5,1798709209783621,'{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"}','{"observed":{"text":"","labelling":{"labels":["previous-tool"],"parts":[],"free_text":false},"time":{"secs":1798709209,"nanos":783550233},"call":"e4d3cbad7e867098"}}');
INSERT INTO "entries" VALUES(6,1798709209786322,'{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"}','{"issued":{"call":"e4d3cbad7ffe730b","tool":"shell","time":{"secs":1798709209,"nanos":785619438},"values":[["DB_PASS=Db2ym50gLa true",["model"]]],"requested":false}}');
INSERT INTO "entries" VALUES(7,1798709209792219,'{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"}','{"observed":{"text":"","labelling":{"labels":["previous-tool"],"parts":[],"free_text":false},"time":{"secs":1798709209,"nanos":792139848},"call":"e4d3cbad7ffe730b"}}');
INSERT INTO "entries" VALUES(8,1798709209795234,'{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"}','{"issued":{"call":"e4d3cbad80149ce3","tool":"shell","time":{"secs":1798709209,"nanos":794094840},"values":[["echo [masked] > /dev/null",["model","previous-tool","secret"]]],"requested":false}}');
INSERT INTO "entries" VALUES(9,1798709209801641,'{"agent":"support","uid":0,"sealed_to":null,"id":"ticket"}','{"observed":{"text":"","labelling":{"labels":["previous-tool"],"parts":[],"free_text":false},"time":{"secs":1798709209,"nanos":801538900},"call":"e4d3cbad80149ce3"}}');
CREATE TABLE events (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    time_us INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    agent   TEXT,
    session TEXT,
    call    TEXT,
    verdict TEXT NOT NULL,
    record  TEXT NOT NULL
, hash BLOB) STRICT;
INSERT INTO "events" VALUES(1,1798709209520621,'policy',NULL,NULL,NULL,'allow','{"time":"2026-12-31T09:26:49.520621638Z","host":"example","kind":"policy","op":"load","agent":null,"session":null,"call":null,"tool":null,"labels":[],"target":"/tmp/tmpz79ammv9/policy.yaml","verdict":"allow","rule":null,"reason":"sha256:61dfccea6db5e0ba3be6c338d5315f4e67b41f1ae61b792459dae3fc48581a7b","inferred":false,"count":1}',X'651073CAE41BABECB4AE18A6F88C7CB49864EB3EE31FFF5ABB3782CBF9B976E4');
INSERT INTO "events" VALUES(2,1798709209582609,'agent','support',NULL,NULL,'allow','{"time":"2026-12-31T09:26:49.582609129Z","host":"example","kind":"agent","op":"enroll","agent":"support","session":null,"call":null,"tool":null,"labels":[],"target":"/sys/fs/cgroup/unified/sinkwatch-831288442b094fae","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"uid":0}',X'9AAC0993BCD93A9E3641FF784D7DFB81FBC9446A4E99C592D3256A70A7F0CFD3');
INSERT INTO "events" VALUES(3,1798709209599296,'exec','support',NULL,NULL,'allow','{"time":"2026-12-31T09:26:49.59929699Z","host":"example","kind":"exec","op":"exec","agent":"support","session":null,"call":null,"tool":null,"labels":[],"target":"/usr/bin/python3.11","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"pid":11065,"ppid":11024,"program":"/usr/bin/python3.11","args":["/usr/bin/python3","-B","agent.py"]}',X'3DC74500BFA0886F5278E97017892AED5EE80E57D0D95155C944B884CF2ECAF0');
INSERT INTO "events" VALUES(4,1798709209759070,'connect','support',NULL,NULL,'allow','{"time":"2026-12-31T09:26:49.7590703Z","host":"example","kind":"connect","op":"connect","agent":"support","session":null,"call":null,"tool":null,"labels":[],"target":"unix:/tmp/tmpz79ammv9/home/sinkwatch.sock","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"pid":11065,"program":"/usr/bin/python3.11"}',X'EF76E4683CAE878D70047BC0B9CECFDC348382D15FD56EB3848B4532276D19C9');
INSERT INTO "events" VALUES(5,1798709209763533,'call','support','ticket','e4d3cbad7ddeed9f','allow','{"time":"2026-12-31T09:26:49.763533709Z","host":"example","kind":"call","op":"call","agent":"support","session":"ticket","call":"e4d3cbad7ddeed9f","tool":"shell","labels":["model"],"target":"shell","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"pid":11065,"uid":0,"arguments":{"command":"cat .env"},"after":["user"]}',X'2C46EA347115BDC1C677173663BBBFDEFA657D21295C8BBC2FC500845205BDCC');
INSERT INTO "events" VALUES(6,1798709209766985,'exec','support','ticket','e4d3cbad7ddeed9f','allow','{"time":"2026-12-31T09:26:49.766985653Z","host":"example","kind":"exec","op":"exec","agent":"support","session":"ticket","call":"e4d3cbad7ddeed9f","tool":"shell","labels":["model"],"target":"/usr/bin/bash","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"pid":11071,"ppid":11065,"program":"/usr/bin/bash","args":["/bin/bash","-c","cat .env"]}',X'A7DB0B0DDA5F9AB00FE0C127C44182691AD16CBF944043C17AE2C2D2E0A4F0F6');
INSERT INTO "events" VALUES(7,1798709209771059,'exec','support','ticket','e4d3cbad7ddeed9f','allow','{"time":"2026-12-31T09:26:49.771059322Z","host":"example","kind":"exec","op":"exec","agent":"support","session":"ticket","call":"e4d3cbad7ddeed9f","tool":"shell","labels":["model"],"target":"/usr/bin/cat","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"pid":11071,"ppid":11065,"program":"/usr/bin/cat","args":["cat",".env"]}',X'58EF9AF76A11CDE71944DFA4D15568BE8C1525D9E69660BC0404EED4A6B4A55E');
INSERT INTO "events" VALUES(8,1798709209771758,'read','support','ticket','e4d3cbad7ddeed9f','allow','{"time":"2026-12-31T09:26:49.771758301Z","host":"example","kind":"read","op":"read","agent":"support","session":"ticket","call":"e4d3cbad7ddeed9f","tool":"shell","labels":["model","secret"],"target":"/tmp/tmpz79ammv9/work/.env","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"pid":11071,"program":"/usr/bin/cat"}',X'CF6D5E7A85901A018F5B4002E20818EE96959EF4C97F288EF788EE9DF7A4BF26');
INSERT INTO "events" VALUES(9,1798709209777427,'call','support','ticket','e4d3cbad7e867098','allow','{"time":"2026-12-31T09:26:49.777427597Z","host":"example","kind":"call","op":"call","agent":"support","session":"ticket","call":"e4d3cbad7e867098","tool":"shell","labels":["model"],"target":"shell","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"pid":11065,"uid":0,"arguments":{"command":"mysql -pMy7wb32nQe shop"},"after":["previous-tool","secret","user"]}',X'AF60BD885CCAD7F6F88451335A9D17CFC2B9EB42D039C72CFD9B8580A04C9878');
INSERT INTO "events" VALUES(10,1798709209779880,'exec','support','ticket','e4d3cbad7e867098','allow','{"time":"2026-12-31T09:26:49.7798801Z","host":"example","kind":"exec","op":"exec","agent":"support","session":"ticket","call":"e4d3cbad7e867098","tool":"shell","labels":["model"],"target":"/usr/bin/bash","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"pid":11072,"ppid":11065,"program":"/usr/bin/bash","args":["/bin/bash","-c","mysql -pMy7wb32nQe shop"]}',X'6FF59E52741567A2470641130E71A9BBD484A14E26873802F01A3015D81A9DFE');
INSERT INTO "events" VALUES(11,1798709209786139,'call','support','ticket','e4d3cbad7ffe730b','allow','{"time":"2026-12-31T09:26:49.786139442Z","host":"example","kind":"call","op":"call","agent":"support","session":"ticket","call":"e4d3cbad7ffe730b","tool":"shell","labels":["model"],"target":"shell","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"pid":11065,"uid":0,"arguments":{"command":"DB_PASS=Db2ym50gLa true"},"after":["previous-tool","secret","user"]}',X'35729B13EED4F382F3140D6757BDB4F10BC40BC15EF3C0593E775F3D446B9828');
INSERT INTO "events" VALUES(12,1798709209788515,'exec','support','ticket','e4d3cbad7ffe730b','allow','{"time":"2026-12-31T09:26:49.788515201Z","host":"example","kind":"exec","op":"exec","agent":"support","session":"ticket","call":"e4d3cbad7ffe730b","tool":"shell","labels":["model"],"target":"/usr/bin/bash","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"pid":11073,"ppid":11065,"program":"/usr/bin/bash","args":["/bin/bash","-c","DB_PASS=Db2ym50gLa true"]}',X'BC3D00A690E50130777ABCB3A5FA1479FDBC2E34691FE2394C28143BFA7E615E');
INSERT INTO "events" VALUES(13,1798709209794997,'call','support','ticket','e4d3cbad80149ce3','allow','{"time":"2026-12-31T09:26:49.794997891Z","host":"example","kind":"call","op":"call","agent":"support","session":"ticket","call":"e4d3cbad80149ce3","tool":"shell","labels":["model","previous-tool","secret"],"target":"shell","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"pid":11065,"uid":0,"arguments":{"command":"echo [masked] > /dev/null"},"evidence":[{"argument":"command","what":"identifier","found":"text","sources":["previous-tool","secret"],"entry":3,"call":"e4d3cbad7ddeed9f","tool":"shell","field":null,"span":[8,32],"text":"[masked]","encoding":null,"age":0}],"after":["previous-tool","secret","user"]}',X'C6B1939EDA8F19F5E2AE1883F5653F8F87E531E8021F38CD0068015CD7CAF594');
INSERT INTO "events" VALUES(14,1798709209797690,'exec','support','ticket','e4d3cbad80149ce3','allow','{"time":"2026-12-31T09:26:49.797690975Z","host":"example","kind":"exec","op":"exec","agent":"support","session":"ticket","call":"e4d3cbad80149ce3","tool":"shell","labels":["model","previous-tool","secret"],"target":"/usr/bin/bash","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"pid":11074,"ppid":11065,"program":"/usr/bin/bash","args":["/bin/bash","-c","echo [masked] > /dev/null"]}',X'203DB568B22321AD6609478F63B45F38F5C078200D3E621505E152B059E2E432');
INSERT INTO "events" VALUES(15,1798709209836828,'agent','support',NULL,NULL,'allow','{"time":"2026-12-31T09:26:49.836828265Z","host":"example","kind":"agent","op":"retire","agent":"support","session":null,"call":null,"tool":null,"labels":[],"target":"/sys/fs/cgroup/unified/sinkwatch-831288442b094fae","verdict":"allow","rule":null,"reason":null,"inferred":false,"count":1,"uid":0}',X'F3A1079896FB6DB624F0EFE6373C1A84F0520C3D6338DCF76C9DE01CE28FE614');
CREATE TABLE exceptions (written BLOB PRIMARY KEY, destination BLOB NOT NULL) STRICT;
CREATE TABLE exports (name TEXT PRIMARY KEY, event INTEGER NOT NULL, call_end INTEGER NOT NULL) STRICT;
CREATE TABLE file_writers (
    file    INTEGER NOT NULL,
    call    TEXT NOT NULL,
    time_us INTEGER NOT NULL,
    labels  TEXT NOT NULL,
    PRIMARY KEY (file, call)
) STRICT;
CREATE TABLE findings (id INTEGER PRIMARY KEY, finding TEXT NOT NULL, closed TEXT) STRICT;
CREATE TABLE hook_calls (
    call    INTEGER PRIMARY KEY,
    session TEXT NOT NULL,
    key     TEXT NOT NULL,
    time_us INTEGER NOT NULL
) STRICT;
CREATE TABLE inheritances (call TEXT NOT NULL, path TEXT NOT NULL, record TEXT NOT NULL, PRIMARY KEY (call, path)) STRICT;
CREATE TABLE labelled_files (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    volume     TEXT NOT NULL,
    inode      INTEGER NOT NULL,
    generation INTEGER NOT NULL,
    magic      INTEGER NOT NULL,
    path       TEXT NOT NULL,
    marks      TEXT NOT NULL,
    UNIQUE (volume, inode, generation)
) STRICT;
CREATE TABLE labels (bit INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;
INSERT INTO "labels" VALUES(0,'file');
INSERT INTO "labels" VALUES(1,'memory');
INSERT INTO "labels" VALUES(2,'model');
INSERT INTO "labels" VALUES(3,'previous-tool');
INSERT INTO "labels" VALUES(4,'retrieval');
INSERT INTO "labels" VALUES(5,'secret');
INSERT INTO "labels" VALUES(6,'user');
INSERT INTO "labels" VALUES(7,'web');
CREATE TABLE latches (id INTEGER PRIMARY KEY AUTOINCREMENT, record TEXT NOT NULL) STRICT;
CREATE TABLE memories (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    id        TEXT NOT NULL UNIQUE,
    uid       INTEGER NOT NULL,
    store     TEXT NOT NULL,
    key       TEXT NOT NULL,
    digest    TEXT NOT NULL,
    current   INTEGER NOT NULL,
    spare     INTEGER NOT NULL,
    forgotten INTEGER NOT NULL,
    envelope  TEXT NOT NULL
) STRICT;
CREATE TABLE memory_reach (
    record TEXT NOT NULL,
    kind   TEXT NOT NULL,
    number INTEGER NOT NULL,
    reach  TEXT NOT NULL,
    PRIMARY KEY (record, kind, number)
) STRICT, WITHOUT ROWID;
CREATE TABLE policies (digest TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT;
INSERT INTO "policies" VALUES('61dfccea6db5e0ba3be6c338d5315f4e67b41f1ae61b792459dae3fc48581a7b','version: 1
files: {path: "**/.env", label: secret}
rules:
  - {rule: no-secrets-in-mail, sink: {tool: send_email}, denied_sources: [secret]}
  - {rule: known-recipients, sink: {tool: send_email, field: to}, allowed_sources: [user]}
');
CREATE TABLE policy_loads (
    id      INTEGER PRIMARY KEY,
    time_us INTEGER NOT NULL,
    path    TEXT NOT NULL,
    digest  TEXT NOT NULL,
    packs   TEXT NOT NULL
) STRICT;
INSERT INTO "policy_loads" VALUES(1,1798709209501735,'/tmp/tmpz79ammv9/policy.yaml','61dfccea6db5e0ba3be6c338d5315f4e67b41f1ae61b792459dae3fc48581a7b','{}');
CREATE TABLE reader_cursor (id INTEGER PRIMARY KEY CHECK (id = 1), entry INTEGER NOT NULL, event INTEGER NOT NULL) STRICT;
CREATE TABLE rules (id INTEGER PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL) STRICT
;
INSERT INTO "rules" VALUES(-7874431540874607848,'guard:service-manager','A service manager would run commands outside this call. Run them directly.');
INSERT INTO "rules" VALUES(-7240713311642377226,'guard:cgroups','An agent is tracked by its cgroup, so it may not change cgroups or move to another.');
INSERT INTO "rules" VALUES(-5696761749030799216,'guard:trace','A tool call may not trace, or reach into the memory of, a process outside the call.');
INSERT INTO "rules" VALUES(-4554581392503945935,'guard:terminal','A tool call may not type into a terminal, whose shell would act outside the call.');
INSERT INTO "rules" VALUES(-1884536648292975922,'files:secret','Under its new name this would lose the label `secret`, so it may not be renamed or linked.');
INSERT INTO "rules" VALUES(-644020866246269225,'known-recipients','The rule `known-recipients` does not allow this.');
INSERT INTO "rules" VALUES(4439598715056133597,'guard:overlay','An overlay mount would show guarded files under names that no rule knows.');
INSERT INTO "rules" VALUES(7037431401310179285,'no-secrets-in-mail','The rule `no-secrets-in-mail` does not allow this.');
INSERT INTO "rules" VALUES(8835240401224775018,'guard:own-files','These files are sinkwatch''s own, and off limits to the agents that it guards.');
CREATE TABLE spends (until_us INTEGER NOT NULL, spend TEXT NOT NULL) STRICT;
CREATE TABLE tool_definitions (
    agent       TEXT NOT NULL,
    uid         INTEGER NOT NULL,
    server      TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    tool        TEXT NOT NULL,
    digests     TEXT NOT NULL,
    PRIMARY KEY (agent, uid, server, fingerprint, tool)
) STRICT;
CREATE TABLE unended_calls (call INTEGER PRIMARY KEY, event INTEGER NOT NULL) STRICT;
CREATE INDEX denials ON events (call) WHERE verdict IN ('block', 'kill');
CREATE INDEX entries_by_session ON entries (session);
CREATE INDEX file_writers_by_time ON file_writers (file, time_us);
CREATE TRIGGER file_writers_follow_file AFTER DELETE ON labelled_files BEGIN
    DELETE FROM file_writers WHERE file = old.id;
END;
CREATE INDEX call_lines ON events (call) WHERE kind = 'call';
CREATE INDEX hook_calls_by_key ON hook_calls (session, key);
CREATE INDEX memories_by_digest ON memories (uid, digest, forgotten);
CREATE INDEX memories_by_place ON memories (uid, store, key, digest);
CREATE INDEX memories_by_key ON memories (uid, store, key) WHERE current;
CREATE INDEX memories_by_user ON memories (uid, spare);
CREATE INDEX call_ends_by_event ON call_ends (event);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('events',15);
INSERT INTO "sqlite_sequence" VALUES('call_ends',4);
COMMIT;
PRAGMA user_version = 2;
