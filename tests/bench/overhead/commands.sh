# What a coding agent runs for one small change: it looks around, edits, checks and commits. It ends where it began.
export GIT_AUTHOR_NAME=Ann GIT_AUTHOR_EMAIL=ann@example.com GIT_COMMITTER_NAME=Ann GIT_COMMITTER_EMAIL=ann@example.com
cd project
git status --short
git log --oneline -5
ls -la . lua-5.4.7
find . -name '*.h' -not -path './.git/*' | wc -l
grep -rn luaL_checkinteger --include='*.c' . | sed -n 1,40p
grep -rl LUAI_MAXCCALLS . | sort
sed -n 1,120p lua-5.4.7/lmathlib.c
git grep -n math_floor
python3 - <<'END'
import os, pathlib, re
source = pathlib.Path("lua-5.4.7/lmathlib.c")
source.write_text(re.sub(r"\bmath_floor\b", f"math_floor_{os.getpid()}", source.read_text()))
END
mkdir -p tools
cat >tools/check.py <<'END'
import json, pathlib, socket
lines = {path.name: len(path.read_text().splitlines()) for path in pathlib.Path("lua-5.4.7").glob("*.c")}
with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname()) as client:
    client.sendall(json.dumps(lines).encode())
END
python3 tools/check.py
git diff --stat
git diff
git add --all
git commit --quiet --message 'Rename a function'
git show --stat HEAD
git reset --quiet --hard HEAD~1
