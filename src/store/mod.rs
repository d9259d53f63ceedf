//! What the user keeps, in one SQLite file.
//!
//! Every change is one transaction that is on the disk before it returns, so a killed process loses
//! nothing that was reported saved, and several processes can share the file.

mod edits;
mod error;
pub mod files;
#[cfg(feature = "serve")]
pub mod maps;
pub mod renames;
pub mod replaced_files;
pub mod worlds;

pub use edits::{Loaded, unsaved_edits};
pub use error::StoreError;

use etcetera::BaseStrategy;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const FILE_NAME: &str = "store.sqlite";
/// "VAST", which tells our files from other databases.
const APPLICATION_ID: i32 = 0x5641_5354;
/// One script for each schema version. Each takes a store from the version before to its own.
/// They run with the first write, so that an older store can be read where it cannot be written.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql"), include_str!("schema-2.sql")];
/// How long to wait for another process's transaction.
const TIMEOUT: Duration = Duration::from_secs(10);

pub struct Store {
    connection: Connection,
    path: PathBuf,
    /// Once damage has been met, nothing more is written, so that it can still be recovered.
    is_damaged: bool,
}

/// The user's data folder for vastmap, unless `VASTMAP_HOME` names another.
pub fn home() -> Result<PathBuf, StoreError> {
    let chosen = std::env::var_os("VASTMAP_HOME").filter(|folder| !folder.is_empty());
    let usual = || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("vastmap"));
    chosen.map(PathBuf::from).or_else(usual).ok_or(StoreError::NoHome)
}

impl Store {
    pub fn open_at_home() -> Result<Self, StoreError> {
        Self::open(&home()?)
    }

    /// Opens the store in a folder, making both if need be. It reads only the file's header.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        // SQLite would take a relative path that begins with `file:` for a URI.
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        let path = folder.join(FILE_NAME);
        std::fs::create_dir_all(&folder).map_err(|cause| StoreError::of_folder(&path, &cause))?;
        let connection = connect(&path).map_err(|cause| StoreError::of(&path, &cause))?;
        let mut store = Self { connection, path, is_damaged: false };
        if store.read(version)? == 0 {
            store.write(|_| Ok(()))?;
        }
        Ok(store)
    }

    /// Lets the file grow no further, as a full disk would.
    #[cfg(feature = "internals")]
    pub fn limit_pages(&self, pages: u32) -> rusqlite::Result<()> {
        self.connection.pragma_update(None, "max_page_count", pages)
    }

    fn read<T>(
        &mut self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.transact(TransactionBehavior::Deferred, work)
    }

    fn write<T>(
        &mut self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        if self.is_damaged {
            return Err(StoreError::Damaged(self.path.clone()));
        }
        self.transact(TransactionBehavior::Immediate, |transaction| {
            migrate(transaction)?;
            work(transaction)
        })
    }

    fn transact<T>(
        &mut self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let path = &self.path;
        let failed = |cause: rusqlite::Error| StoreError::of(path, &cause);
        let outcome =
            self.connection.transaction_with_behavior(behavior).map_err(failed).and_then(|it| {
                // A newer vastmap may have taken the file over since it was opened.
                check_header(&it, path)?;
                let value = work(&it).map_err(failed)?;
                it.commit().map_err(failed)?;
                Ok(value)
            });
        self.is_damaged |= matches!(outcome, Err(StoreError::Damaged(_)));
        outcome
    }
}

/// It keeps SQLite's rollback journal: a write-ahead log would add two files, and would need a
/// folder that can be written even to read.
fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
    let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(TIMEOUT)?;
    // EXTRA also syncs the folder, without which a power cut can bring a journal back.
    // On macOS only `fullfsync` gets past the drive's own cache.
    connection.execute_batch(
        "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON",
    )?;
    Ok(connection)
}

fn check_header(transaction: &Transaction, path: &Path) -> Result<(), StoreError> {
    let read = |name: &str| number(transaction, name).map_err(|cause| StoreError::of(path, &cause));
    let (application, version) = (read("application_id")?, read("user_version")?);
    let is_new = (application, version) == (0, 0) && read("schema_version")? == 0;
    if !is_new && (application != i64::from(APPLICATION_ID) || version < 1) {
        Err(StoreError::Foreign(path.to_owned()))
    } else if version > MIGRATIONS.len() as i64 {
        Err(StoreError::Newer { path: path.to_owned(), version })
    } else {
        Ok(())
    }
}

fn migrate(transaction: &Transaction) -> rusqlite::Result<()> {
    let scripts = &MIGRATIONS[version(transaction)?..];
    if scripts.is_empty() {
        return Ok(());
    }
    scripts.iter().try_for_each(|script| transaction.execute_batch(script))?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i32)
}

fn version(transaction: &Transaction) -> rusqlite::Result<usize> {
    Ok(number(transaction, "user_version")? as usize)
}

fn number(transaction: &Transaction, pragma: &str) -> rusqlite::Result<i64> {
    transaction.pragma_query_value(None, pragma, |row| row.get(0))
}
