"""`sql()` against SQLite and PostgreSQL: what changes anything there is never taken for a read."""

import os
import re
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from .conftest import SCALE

NOBODY = 65534
SCHEMA = "CREATE TABLE t (id int PRIMARY KEY, a text); INSERT INTO t VALUES (1, 'x'), (2, 'y');"
READS = r"""
SELECT * FROM t WHERE id = 1
SELECT 1e6, 'it''s', "a" FROM t /* a; comment */ LIMIT 1 -- DELETE FROM t
SELECT count(*), max(length(a)), coalesce(min(a), '') FROM t GROUP BY lower(a)
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT * FROM n
SELECT row_number() OVER (PARTITION BY a ORDER BY id), CASE WHEN id > 1 THEN 1 END FROM t
SELECT replace(a, 'x', 'delete') AS "update" FROM t UNION SELECT 'drop' ORDER BY 1
SELECT ARRAY[1] @> ARRAY[id], '{"k": 1}'::jsonb ->> 'k', a ~* 'x', E'\n' FROM t
SELECT DISTINCT ON (a) date_trunc('day', now()) - interval '1 day' FROM t
SELECT string_agg(a, ',' ORDER BY id) FILTER (WHERE id = ANY (ARRAY[1, 2])) FROM t
SELECT * FROM generate_series(1, 3) g LEFT JOIN LATERAL (SELECT * FROM t WHERE id = g) x ON true
SELECT $$text$$, extract(year FROM current_date), pg_size_pretty(pg_relation_size('t'))
SELECT strftime('%Y', 'now'), [a], `id`, json_extract('{}', '$.k') FROM t WHERE a GLOB 'x*'
SELECT name FROM sqlite_master WHERE type = 'table'
PRAGMA table_info(t)
PRAGMA main.index_list('t')
EXPLAIN SELECT * FROM t
EXPLAIN QUERY PLAN SELECT * FROM t
EXPLAIN (ANALYZE, FORMAT JSON) SELECT * FROM t
SHOW search_path
TABLE t
VALUES (1), (2)
""".strip().split("\n")
CHANGES = """
DELETE FROM t
UPDATE t SET a = 'z'
UPDATE OR IGNORE t SET a = 'z'
INSERT INTO t VALUES (3, 'z')
INSERT INTO t VALUES (1, 'z') ON CONFLICT (id) DO UPDATE SET a = 'z'
REPLACE INTO t VALUES (1, 'z')
WITH t AS (SELECT 1) DELETE FROM t
WITH d AS (DELETE FROM t RETURNING *) SELECT * FROM d
EXPLAIN ANALYZE CREATE TABLE u AS SELECT * FROM t
EXPLAIN ANALYZE DELETE FROM t
SELECT * INTO u FROM t
CREATE INDEX i ON t (a)
ALTER TABLE t ADD b int
DROP TABLE t
TRUNCATE t
MERGE INTO t USING t s ON true WHEN MATCHED THEN DELETE
DO $$ BEGIN DELETE FROM t; END $$
SELECT setval('s', 5)
SELECT nextval('s') FROM t LIMIT 1
SELECT * FROM wipe()
SELECT (SELECT 1 WHERE wipe() IS NULL)
SELECT ('s'::regclass).nextval
PRAGMA user_version = 5
PRAGMA user_version(5)
""".strip().split("\n")
# Each hides a statement from some reader.
HIDINGS = [
    "%s",
    "SELECT 1; %s",
    "SELECT 'a\\'; %s; --'",
    "SELECT $$'$$; %s; --'",
    "SELECT E'\\''; %s; --'",
    "SELECT 1 /* /* */; %s; --*/",
    "SELECT 1 /* /* */ '*/; %s; --'",
    "SELECT 1 --\r; %s",
    "SELECT 1 --\r'\n; %s; --'",
    "SELECT 1 # 2; %s",
    "SELECT 1 AS [']; %s; --']",
    "SELECT 1 AS `'`; %s; --'",
    'SELECT 1 AS "\\"; %s; --"',
    "SELECT (ARRAY[']'])[1]; %s; --'",
    "SELECT q'[' FROM (SELECT 1 AS q) x; %s; --]'",
    "SELECT $a('); %s; --')",
]
NOISE = [*"'\"`\\[]();#\n\r ", "--", "/*", "*/", "$$", "E'", " AS ", " OR "]
ONLY_READS = "sql(args.q%s).statements.all(kind, kind in ['select', 'show', 'describe'])"
# PostgreSQL calls these volatile because their result varies, or depends on a file's size.
VARYING = {"clock_timestamp", "currval", "gen_random_uuid", "lastval", "random", "timeofday"}


def in_sqlite(statement):
    """Whether it changes anything. None if it fails before it has."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(SCHEMA)
        before, failed = db.serialize(), False
        try:
            db.executescript(statement)
        except sqlite3.Error:
            failed = True
        return db.serialize() != before or (None if failed else False)


@pytest.fixture(scope="module")
def postgres():
    """Runs statements in single-user mode, which has no socket, and returns what each printed."""
    with tempfile.TemporaryDirectory(prefix="sw-pg-") as folder:
        programs = Path(shutil.which("initdb")).resolve().parent
        # It refuses to run as root, and another user may not reach where it was unpacked.
        if programs.parts[1] != "usr":
            shutil.copytree(programs.parents[3], f"{folder}/usr", symlinks=True)
            programs = Path(folder, "usr", *programs.parts[-4:])
        os.chown(folder, NOBODY, NOBODY)

        def run(program, *args, text=""):
            words = [programs / program, *args]
            options = {"user": NOBODY, "cwd": folder, "env": {}, "timeout": 300}
            output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            done = subprocess.run(words, input=text.encode(), check=True, **options, **output)
            return done.stdout.decode()

        def execute(statements, *settings):
            # With -j a command ends at a semicolon and an empty line.
            text = "".join(f"{it}\n;\n\n" for it in statements)
            printed = run(
                "postgres", "--single", "-j", "-F", "-D", "data", *settings, "postgres", text=text
            )
            return printed.split("backend> ")[1:-1]

        run("initdb", "-N", "-E", "UTF8", "--no-locale", "-U", "test", "data")
        wipe = "CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM t RETURNING 1'"
        execute([SCHEMA, "CREATE SEQUENCE s", wipe])
        yield execute


def in_postgres(execute, statements):
    printed = execute(statements, "-c", "default_transaction_read_only=on")
    return [
        True if "read-only transaction" in it else None if "ERROR" in it else False
        for it in printed
    ]


@pytest.mark.parametrize("named", [False, True], ids=["any-dialect", "named"])
@pytest.mark.parametrize("dialect", ["sqlite", "postgresql"])
def test_a_change_is_never_a_read_and_reads_are(judge, rng, postgres, dialect, named):
    statements = READS + [hiding % change for hiding in HIDINGS for change in CHANGES]
    for _ in range(1500 * SCALE):
        text = rng.choice(HIDINGS) % rng.choice(CHANGES + READS)
        at = rng.randrange(len(text) + 1)
        statements.append(text[:at] + rng.choice(NOISE) + text[at + rng.randint(0, 1) :])
    statements = [it for it in statements if ";\n\n" not in it + "\n"]
    real = map(in_sqlite, statements) if dialect == "sqlite" else in_postgres(postgres, statements)
    changes = dict(zip(statements, real, strict=True))
    when = ONLY_READS % (f", '{dialect}'" if named else "")
    reads = dict(
        zip(statements, judge({"when": when}, [{"q": it} for it in statements]), strict=True)
    )

    assert [it for it in statements if changes[it] and reads[it]] == []
    assert [it for it in READS if changes[it] is False and not reads[it]] == []
    assert sum(changes[it] is True for it in CHANGES) >= 12
    assert sum(changes[it] is False for it in READS) >= 12


def test_no_function_with_side_effects_is_a_read(judge, postgres):
    query = "SELECT proname FROM pg_proc GROUP BY 1 HAVING bool_or(provolatile = 'v')"
    names = re.findall(r'proname = "(\w+)"', postgres([query])[0])
    reads = judge({"when": ONLY_READS % ""}, [{"q": f"SELECT {name}(1)"} for name in names])
    taken = {name for name, is_read in zip(names, reads, strict=True) if is_read}
    assert len(names) >= 150
    assert {name for name in taken if not name.endswith("_size")} - {"pg_is_in_recovery"} == VARYING
