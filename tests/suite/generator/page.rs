//! Reads the pages under docs/, so that tests can keep them true.

/// Cargo runs tests in the package's folder. Git may have given the page Windows line endings.
pub fn read(path: &str) -> String {
    let page = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"));
    page.replace("\r\n", "\n")
}

/// The contents of every fenced block in one language.
pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    let found: Vec<&str> =
        fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect();
    assert!(!found.is_empty(), "the page has no `{language}` block");
    found
}

/// The page's world files, each with the name in the comment on its first line.
pub fn worlds(page: &str) -> Vec<(&str, &str)> {
    let named = |text| {
        let name = str::lines(text).next().and_then(|line| line.strip_prefix("# "));
        (name.unwrap_or_else(|| panic!("this example needs `# NAME` first:\n{text}")), text)
    };
    blocks(page, "toml").into_iter().map(named).collect()
}
