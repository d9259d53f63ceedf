//! The state kept between runs in `viewer.json`: window size, last view and recent files.

use crate::export::file::NewFile;
use crate::store::home;
use serde::{Deserialize, Serialize, Serializer};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    /// In logical pixels.
    pub window_size: Option<[f64; 2]>,
    /// The last view, as the command line that opens it.
    pub view: Option<String>,
    #[serde(serialize_with = "only_unicode")]
    pub recent_files: Vec<PathBuf>,
    /// Version 0.1.0 kept its one recovery here.
    #[serde(skip_serializing)]
    pub unsaved: Option<Unsaved>,
}

/// Changes to a world file that were neither saved nor discarded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    pub view: String,
    pub text: String,
    /// The file's text before these changes, if that is known.
    pub file: Option<String>,
}

impl Session {
    /// A missing or damaged file is a first start.
    pub fn load() -> Self {
        let bytes = home().ok().and_then(|home| std::fs::read(home.join("viewer.json")).ok());
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    pub fn save(&self, home: &Path) -> anyhow::Result<()> {
        std::fs::create_dir_all(home)?;
        let mut file = NewFile::create(&home.join("viewer.json"))?;
        serde_json::to_writer_pretty(&mut file, self)?;
        Ok(file.finish()?)
    }
}

/// JSON cannot hold any other path, and one of them would keep all the rest from being saved.
fn only_unicode<S: Serializer>(paths: &[PathBuf], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(paths.iter().filter_map(|path| path.to_str()))
}
