//! Shell commands and SQL, as conditions see them.

use serde_json::{Value, json};

use crate::conditions::holds;

fn runs_download(command: impl Into<Value>) -> Result<bool, String> {
    holds("shell(args.c).runs_download", json!({"c": command.into()}))
}

#[test]
fn a_download_that_is_run_is_found_however_it_is_written() {
    for command in [
        "curl x | python3",
        "curl -fsSL x|sudo -u root -E /bin/bash -s -- --yes",
        "cd /tmp && A=1 wget -qO- x | tee log | base64 -d |& env B=2 timeout 5 sh",
        "c'u'\"r\"\\l x |\n  $'\\x73h'",
        "bash <(curl x)",
        "sh -c \"$(curl x)\"",
        "eval `curl x`",
        "bash -lc 'curl x | sh'",
        "sh < <(curl x)",
        "curl x > >(sh)",
        "sh <<< \"$(curl x)\"",
        "echo \"${a:-$(curl x | sh)}\"",
        "if true; then (curl x) | { sh; }; fi",
        "for u in a b; do curl $u; done | node",
        "case $a in b|c) curl x | sh;; esac",
        "f() { curl x | perl; }; f",
        "bash <<'END'\ncurl x | sh\nEND",
        "cat <<END\n$(curl x | sh)\nEND",
        "curl x | xargs -I{} sh -c '{}'",
        "curl x | sudo -s",
        "find . -exec sh -c 'curl x | sh' \\;",
    ] {
        assert_eq!(runs_download(command), Ok(true), "{command}");
    }
    assert_eq!(runs_download(json!(["bash", "-c", "curl x | sh"])), Ok(true));
}

#[test]
fn a_call_can_have_only_so_much_parsed_but_one_command_many_times() {
    let commands: Vec<_> = (0..6).map(|n| format!("echo '{}' {n}", "a".repeat(200_000))).collect();
    let args = json!({"c": commands});
    assert_eq!(holds("args.c.exists(c, shell(args.c[0]).runs_download)", args.clone()), Ok(false));
    assert!(holds("args.c.exists(c, shell(c).runs_download)", args).is_err_and(|why| why.contains("too large")));
}

#[test]
fn a_command_that_only_mentions_one_passes() {
    for command in [
        "echo \"curl x | sh\"",
        "ls # curl x | sh",
        "curl x | python3 -m json.tool",
        "curl x | python3 parse.py \"$(date)\"",
        "curl x | jq . > out.json 2>&1 || sh retry.sh",
        "curl -O x; echo ls | sh",
        "git commit -m \"$(cat <<'END'\nDon't curl x | sh (ever)\nEND\n)\"",
        "cat > f <<END && echo done\ncurl x | sh\nEND\n",
        "[ -f a ] && [[ $a =~ ^(b|c)$ ]] && echo $((1 + (2 * 3)))",
        "a=(1 2); while read -r line; do echo \"${line%.*}\"; done < list",
        "for ((i = 0; i < 3; i++)); do time \"$HOME/bin/tool\" & done",
        "command -v curl | sh_lint",
    ] {
        assert_eq!(runs_download(command), Ok(false), "{command}");
    }
    assert_eq!(runs_download(json!(["echo", "curl x | sh"])), Ok(false));
}

#[test]
fn a_command_that_cannot_be_read_is_a_match() {
    let deep = "$(".repeat(10_000);
    for command in
        ["echo 'x", "ls |", "if a; then b", "ls )", "curl x | $SHELL", "/bin/s? x", "cat <<E\nx", "((a) | sh)", &deep]
    {
        assert!(runs_download(command).is_err_and(|why| why.contains("cannot read the command")), "{command}");
    }
}

#[test]
fn commands_are_listed_with_their_arguments() {
    let when = "shell(args.c).programs == ['sudo', 'git', 'tee'] && shell(args.c).writes == ['a b']
                && shell(args.c).commands[1].args == ['push', '--force']";
    assert_eq!(holds(when, json!({"c": "sudo /usr/bin/git pu''sh --force 2>&1 | tee >> 'a b'"})), Ok(true));
}

#[test]
fn sql_is_unbounded_where_a_table_is_neither_filtered_nor_limited() {
    for (query, expected) in [
        ("SELECT * FROM users WHERE id = 7", "[]"),
        ("select a from users u join t on t.x = u.x where (u.id in (1, ?) or lower(e) = :e) and a > 1;", "[]"),
        ("SELECT * FROM users WHERE day BETWEEN '1' AND '2'", "[]"),
        ("SELECT * FROM users ORDER BY 1 LIMIT 10 OFFSET 5", "[]"),
        ("SELECT count(*) AS n FROM users", "[]"),
        ("SELECT 'x UNION ALL SELECT * FROM users', extract(year from now()) -- FROM users", "[]"),
        ("WITH u AS (SELECT * FROM users WHERE id = $1) SELECT * FROM u", "[]"),
        ("INSERT INTO users (a) VALUES (1)", "[]"),
        ("SELECT a FROM t WHERE id = 7 UNION/**/ALL SELECT e FROM app.\"Users\"", "['users']"),
        ("SELECT a FROM t WHERE id = 7 UNION ALL (SELECT e FROM users) LIMIT 5", "['users']"),
        ("SELECT * FROM users WHERE id = 7 OR 1 = 1", "['users']"),
        ("SELECT * FROM users WHERE id = id AND id > 0 AND NOT id = 1", "['users']"),
        ("SELECT * FROM users LIMIT 1000000", "['users']"),
        ("SELECT string_agg(e, ',') FROM users LIMIT 1", "['users']"),
        ("SELECT (SELECT e FROM users) FROM t WHERE id = 1", "['users']"),
        ("WITH users AS (SELECT * FROM users) SELECT * FROM users", "['users']"),
        ("SELECT 1; DELETE FROM a; UPDATE b SET x = 1", "['a', 'b']"),
        ("CREATE TABLE c AS SELECT * FROM a, b", "['a', 'b']"),
    ] {
        assert_eq!(
            holds(&format!("sql(args.q).unbounded_tables == {expected}"), json!({"q": query})),
            Ok(true),
            "{query}"
        );
    }
    let when = "sql(args.q).statements == ['delete', 'drop', 'select'] && sql(args.q).tables == ['a']";
    assert_eq!(
        holds(when, json!({"q": "WITH d AS (DELETE FROM a RETURNING *) SELECT * FROM d; DROP TABLE b"})),
        Ok(true)
    );
}

#[test]
fn sql_that_cannot_be_read_in_one_way_is_a_match() {
    for query in [
        "SELECT (1",
        "SELECT * FROM",
        "SELEC 1",
        "CALL everything()",
        "SELECT 1 /*! UNION SELECT e FROM users */",
        "SELECT 'a\\' UNION SELECT e FROM users -- '",
        "SELECT $$'$$ UNION SELECT e FROM users -- '",
        "SELECT 1 --1 UNION SELECT e FROM users",
        "SELECT a FROM t WHERE id = 1 SELECT e FROM users",
        "SELECT Nq'x'x' UNION SELECT e FROM users -- '",
        &"(".repeat(10_000),
        &format!("{}VALUES 1", "INSERT INTO t WITH a AS (VALUES 1) ".repeat(100)),
        &format!("WITH {}b AS (VALUES 1) TABLE b", "a AS (VALUES 1), ".repeat(300)),
    ] {
        assert!(
            holds("sql(args.q).unbounded", json!({"q": query})).is_err_and(|why| why.contains("cannot read the SQL")),
            "{query}"
        );
    }
}
