//! Narrows a connection to what one user may see of the store.
//!
//! SQLite looks a name up among the temporary views first. So a view with a table's name holds every query to that
//! user's rows, also a query that was written with no thought of owners.

use crate::Store;
use crate::error::Result;

/// Which rows of a table the user may see. None for a table that is not meant for owners, which then looks empty.
fn visible_rows(table: &str, uid: u32) -> Option<String> {
    let decided_for = format!("SELECT record ->> 'uid' FROM main.events WHERE kind = 'call' AND call = {table}_.call");
    Some(match table {
        // A record without an owner, such as an older sinkwatch wrote, goes with its call. A hole concerns everyone.
        "events" => format!("kind = 'lost' OR coalesce(record ->> 'owner', ({decided_for})) = {uid}"),
        "inheritances" => format!("({decided_for}) = {uid}"),
        "kept_denials" => format!("owner = {uid}"),
        "calls" => format!("record ->> '$.session.uid' = {uid}"),
        "entries" => format!("session ->> 'uid' = {uid}"),
        "pieces" => format!("(SELECT session ->> 'uid' FROM main.entries WHERE long_key = pieces_.long_key) = {uid}"),
        "findings" => format!("finding ->> 'uid' = {uid}"),
        // `explain` shows only the latches that hold the user's own call, and only a policy that they can read.
        "folders" | "latches" | "policies" | "policy_loads" => "TRUE".into(),
        _ => return None,
    })
}

impl Store {
    /// For a read-only connection. It cannot be undone.
    pub fn restrict_to_owner(&self, uid: u32) -> Result<()> {
        self.db.execute_batch("PRAGMA temp_store = MEMORY")?;
        let sql = "SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
        for table in self.query(sql, [], |row| Ok(row.get::<_, String>(0)?))? {
            let rows = visible_rows(&table, uid).unwrap_or_else(|| "FALSE".into());
            // A view has no `rowid` of its own, and this table is read in that order.
            let columns = if table == "inheritances" { "rowid AS rowid, *" } else { "*" };
            let view = format!("SELECT {columns} FROM main.{table} AS {table}_ WHERE {rows}");
            self.db.execute_batch(&format!("CREATE TEMP VIEW {table} AS {view}"))?;
        }
        Ok(())
    }

    pub fn is_restricted(&self) -> Result<bool> {
        Ok(!self.query("SELECT 1 FROM temp.sqlite_schema WHERE name = 'events'", [], |_| Ok(()))?.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use sinkwatch_engine::{Entry, Forgotten};

    use super::*;
    use sinkwatch_api::filter::Filter;
    use sinkwatch_api::record::Kind;
    use sinkwatch_api::record::Record;
    use sinkwatch_api::record::SessionKey;

    #[test]
    fn an_owner_sees_their_rows_and_tables_that_name_no_owner_look_empty() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("db");
        let store = Store::open(&path).unwrap();
        let session = |uid| SessionKey { agent: "bot".into(), uid, sealed_to: None, id: "s".into() };
        for (kind, call, uid, owner) in [
            (Kind::Exec, None, None, Some(1)),
            (Kind::Exec, None, Some(1), Some(2)),
            (Kind::Call, Some("old"), Some(1), None),
            (Kind::Exec, Some("old"), None, None),
            (Kind::Call, Some("other"), Some(2), None),
            (Kind::Exec, Some("other"), None, None),
            (Kind::Policy, None, Some(1), None),
        ] {
            let mut record = Record { call: call.map(Into::into), ..Record::new(kind, "op", String::new()) };
            (record.details.uid, record.details.owner) = (uid, owner);
            store.append(&record).unwrap();
        }
        [1, 2]
            .into_iter()
            .for_each(|uid| store.save_entry(&session(uid), &Entry::Forgotten(Forgotten::default())).unwrap());
        store.execute("INSERT INTO clues VALUES (1, 1, '')", []).unwrap();

        let owners = Store::open_read_only(&path).unwrap();
        owners.restrict_to_owner(1).unwrap();
        let ids: Vec<_> = owners.events(&Filter::default(), 0, 99).unwrap().iter().filter_map(|it| it.id).collect();
        assert_eq!((ids, owners.last_event().unwrap()), (vec![1, 3, 4], 7));
        assert_eq!([1, 2].map(|uid| owners.next_entry(&session(uid), 0).unwrap().is_some()), [true, false]);
        let clues = |store: &Store| store.query("SELECT id FROM clues", [], |_| Ok(())).unwrap().len();
        assert_eq!((clues(&store), clues(&owners)), (1, 0));
    }
}
