//! Quoting for command lines that the program prints or reads back.

/// Writes `--name value`, with `=` if the value itself looks like a flag.
pub fn flag(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quote(value))
}

/// Quotes a word for a POSIX shell.
pub fn quote(word: &str) -> String {
    shlex::try_quote(&word.replace('\0', "")).unwrap_or_default().into_owned()
}

/// Doubles the backslashes of Windows paths before the first quote, so that splitting keeps them. A
/// backslash before a letter or digit marks such a path.
pub fn keep_backslashes(line: &str) -> String {
    let (bare, rest) = line.split_at(line.find(['\'', '"']).unwrap_or(line.len()));
    let is_path =
        |word: &str| word.split('\\').skip(1).any(|part| part.starts_with(char::is_alphanumeric));
    let words = bare.split_inclusive(char::is_whitespace);
    let words = words.map(|it| if is_path(it) { it.replace('\\', r"\\") } else { it.to_owned() });
    words.collect::<String>() + rest
}
