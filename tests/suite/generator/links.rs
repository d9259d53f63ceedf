//! The manual's links lead somewhere, and each of its pages and pictures is linked.

use super::{layout::files_under, page};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// A page without its fenced blocks.
fn prose(path: &Path) -> String {
    page::read(path.to_str().unwrap()).split("```").step_by(2).collect()
}

fn anchors(path: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|it| it.is_alphanumeric() || "-_".contains(*it)).collect()
    };
    prose(path).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_has_a_target_and_every_file_of_the_manual_has_a_link() {
    let mut files = files_under(Path::new("docs"));
    let tops = ["README.md", "CHANGELOG.md"].map(PathBuf::from);
    let (mut linked, mut broken) = (HashSet::new(), Vec::new());
    for path in files.iter().chain(&tops).filter(|it| it.extension().unwrap() == "md") {
        for rest in prose(path).split("](").skip(1).filter(|it| !it.starts_with("http")) {
            let link = rest.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            match target.canonicalize() {
                Ok(target) if anchor.is_empty() || anchors(&target).contains(&anchor.into()) => {
                    linked.insert(target);
                }
                _ => broken.push(format!("{}: {link}", path.display())),
            }
        }
    }
    assert_eq!(broken, [""; 0]);
    files.retain(|it| !linked.contains(&it.canonicalize().unwrap()));
    assert!(files.is_empty(), "nothing links to {files:?}");
}
