//! The doctor's report: one web page that holds its pictures, and no path of the machine.

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_text;

const HEAD: &str = "<!doctype html>\n<meta charset=\"utf-8\">\n<title>vastmap doctor</title>\n\
    <style>body { font: 15px sans-serif; margin: 2em auto; max-width: 60em } \
    pre { white-space: pre-wrap } img { max-width: 100% }</style>\n<h1>vastmap doctor</h1>\n";

#[derive(Default)]
pub struct Report {
    body: String,
}

impl Report {
    pub fn add_text(&mut self, title: &str, text: &str) {
        let text = without_paths(text.trim_end());
        self.body +=
            &format!("<h2>{}</h2>\n<pre>{}</pre>\n", encode_text(title), encode_text(&text));
    }

    pub fn add_picture(&mut self, png: &[u8]) {
        let data = BASE64_STANDARD.encode(png);
        self.body += &format!("<img alt=\"The map\" src=\"data:image/png;base64,{data}\">\n");
    }

    /// `in_progress` names the check that a crash of the driver would have ended.
    pub fn page(&self, in_progress: Option<&str>) -> String {
        let end = in_progress.map(|it| format!("The report ends during: {}", encode_text(it)));
        format!(
            "{HEAD}{}<p>{}</p>\n",
            self.body,
            end.as_deref().unwrap_or("The report is complete.")
        )
    }
}

/// A driver's messages can name files. A path may hold spaces, so the rest of its line goes too.
fn without_paths(text: &str) -> String {
    let starts_a_path =
        |line: &str, at: usize| match (line[..at].chars().next_back(), &line.as_bytes()[at..]) {
            (Some(before), _) if before.is_alphanumeric() => false,
            (_, [b'/', next, ..]) => *next != b' ',
            (_, [b'\\', b'\\', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\' | b'/', ..]) => true,
            _ => false,
        };
    let cut = |line: &str| match line.char_indices().find(|it| starts_a_path(line, it.0)) {
        Some((at, _)) => format!("{}(a path)", &line[..at]),
        None => line.to_owned(),
    };
    text.lines().map(cut).collect::<Vec<_>>().join("\n")
}
