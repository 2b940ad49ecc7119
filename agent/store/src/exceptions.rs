//! Where the exceptions of the policy in force lead, so that they lead there after a restart too.

use std::collections::HashMap;
use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;

use crate::Store;
use crate::error::Result;

impl Store {
    pub fn exceptions(&self) -> Result<HashMap<PathBuf, PathBuf>> {
        let path = |bytes| PathBuf::from(OsString::from_vec(bytes));
        let sql = "SELECT written, destination FROM exceptions";
        Ok(self.query(sql, [], |row| Ok((path(row.get(0)?), path(row.get(1)?))))?.into_iter().collect())
    }

    pub fn save_exceptions(&self, exceptions: &HashMap<PathBuf, PathBuf>) -> Result<()> {
        self.transaction(|| {
            self.execute("DELETE FROM exceptions", [])?;
            exceptions.iter().try_for_each(|(written, destination)| {
                let paths = [written, destination].map(|path| path.as_os_str().as_bytes());
                self.execute("INSERT INTO exceptions VALUES (?, ?)", paths).map(drop)
            })
        })
    }
}
