//! Says what to do about a store that is damaged, or has no room.

use rusqlite::ErrorCode;

const DAMAGED: &str = "the store is damaged, and nothing of it was removed. Stop the daemon and run `sinkwatch detach \
                       --kill`. Then restore the state folder, or move sinkwatch.db* out of it to start with no log and \
                       no latches";
const FULL: &str = "make room on the state folder's disk: the daemon then goes on by itself";

/// The error with its causes and, if it is the store's, a line on what to do.
pub fn with_advice(error: &anyhow::Error) -> String {
    let cause = error.chain().find_map(|cause| cause.downcast_ref::<rusqlite::Error>()?.sqlite_error());
    match cause.map(|cause| (cause.code, cause.extended_code.get())) {
        Some((ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _)) => format!("{error:#}\n{DAMAGED}"),
        Some((ErrorCode::DiskFull, _) | (_, rusqlite::ffi::SQLITE_IOERR_SHMSIZE)) => format!("{error:#}\n{FULL}"),
        _ => format!("{error:#}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Store;

    #[test]
    fn a_file_that_is_no_database_is_left_alone_and_the_error_says_what_to_do() {
        let folder = tempfile::tempdir().unwrap();
        let (path, contents) = (folder.path().join("db"), "not a database ".repeat(100));
        std::fs::write(&path, &contents).unwrap();

        assert!(with_advice(&Store::open(&path).err().unwrap()).ends_with(DAMAGED));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), contents);
        assert!(!with_advice(&Store::open(&folder.path().join("no/db")).err().unwrap()).contains('\n'));
    }
}
