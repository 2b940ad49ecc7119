//! Where the exceptions of the policy in force lead, so that they lead there after a restart too.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;

use anyhow::Result;

use super::Store;
use crate::policy_file::Destinations;

impl Store {
    pub fn exceptions(&self) -> Result<Destinations> {
        let path = |bytes| PathBuf::from(OsString::from_vec(bytes));
        let sql = "SELECT written, destination FROM exceptions";
        Ok(self.query(sql, [], |row| Ok((path(row.get(0)?), path(row.get(1)?))))?.into_iter().collect())
    }

    pub fn save_exceptions(&self, exceptions: &Destinations) -> Result<()> {
        self.transaction(|| {
            self.execute("DELETE FROM exceptions", [])?;
            exceptions.iter().try_for_each(|(written, destination)| {
                let paths = [written, destination].map(|path| path.as_os_str().as_bytes());
                self.execute("INSERT INTO exceptions VALUES (?, ?)", paths).map(drop)
            })
        })
    }
}
