//! `vastmap doctor`.

use super::Shell;
use vastmap::internals::DoctorReport;

fn page(shell: &Shell, name: &str) -> String {
    String::from_utf8(shell.read(name)).unwrap()
}

#[test]
#[ignore = "needs Pillow"]
fn the_report_has_every_check_and_a_picture_and_no_path() {
    let shell = Shell::new();
    shell.run("doctor flat");
    let page = page(&shell, "vastmap-doctor.html");
    for words in
        ["in use: ", "identical in", "median", "GPU: ", "CPU: ", " ms  flat", "is complete"]
    {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains(shell.folder.path().to_str().unwrap()) && !page.contains("(a path)"));
    let picture = "Image.open(__import__('urllib.request').request.urlopen(open('vastmap-doctor.html').read().split('src=\"')[1].split('\"')[0]))";
    assert_eq!(shell.python(&format!("{picture}.size")), serde_json::json!([640, 360]));
}

#[test]
fn without_an_adapter_the_report_says_so_and_goes_on() {
    let shell = Shell::without_adapter();
    assert!(shell.exits(1, "doctor flat -o r.html").err.contains("failed: Adapters"));
    let page = page(&shell, "r.html");
    assert!(
        page.contains("FAILED: no graphics adapter")
            && page.contains("CPU: ")
            && page.contains("<img")
    );
    shell.fails(2, "doctor -o world.toml", "must end in .html");
    shell.fails(2, "doctor world.toml", "frontier");
}

#[test]
fn a_driver_s_words_stay_text_and_lose_their_paths() {
    let mut report = DoctorReport::default();
    report.add_text(
        "t",
        "<b> PCIe/SSE2 / 3\nno /home/Jo Doe/a\nat \"C:\\Users\\Jo Doe\\b\"\n(\\\\pc\\Jo Doe)",
    );
    let page = report.page(Some("Parity"));
    assert!(
        page.contains("&lt;b&gt; PCIe/SSE2 / 3\nno (a path)\n") && !page.contains("Doe"),
        "{page}"
    );
    assert!(page.contains("ends during: Parity"));
}
