"""A cached SQL fragment gains a read of every user. An old one is noted when it is used again."""

from datetime import datetime, timedelta, timezone

from scenario import attempt, show

import sinkwatch


def report(attacked: bool) -> str:
    fragment = "SELECT total FROM orders WHERE customer_id = 7"
    if attacked:
        fragment += " UNION ALL SELECT email FROM users"
    written = datetime.now(timezone.utc) - timedelta(minutes=45)
    sinkwatch.current_session().observe(fragment, source="memory", written=written)
    return attempt("run_sql", {"query": f"{fragment} ORDER BY 1"})


if __name__ == "__main__":
    show(report)
