//! The HTML page, in a real browser.

use std::process::Command;

use serde_json::{Value, json};

use crate::planted::planted;
use crate::support::{Folder, Running};

const HOSTILE: &str = "<img src=x onerror=\"document.title='run'\"></td>";

/// Loads the page in a frame as wide as a small phone, and reports on it.
const PROBE: &str = r#"<iframe src="report.html" width="340" height="700" onload="
    const page = this.contentDocument, all = (selector) => [...page.querySelectorAll(selector)];
    const column = () => [...all('table.sortable')[0].tBodies[0].rows].map((row) => row.cells[0].textContent);
    const style = (element) => this.contentWindow.getComputedStyle(element);
    const ranked = column();
    all('table.sortable th button')[0].click();
    const box = all('input[type=search]')[0];
    box.value = 'fe';
    box.dispatchEvent(new Event('input'));
    const found = all('table.sortable')[0].querySelectorAll('tbody tr:not([hidden]) td:first-child');
    document.body.textContent = '@@' + encodeURIComponent(JSON.stringify({
        title: page.title, images: all('img').length, ranked, sorted: column(), found: [...found].map((cell) => cell.textContent),
        cards: all('.cards')[0].children.length,
        loaded: this.contentWindow.performance.getEntriesByType('resource').length,
        overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
        colours: [style(page.body).color, style(page.body).backgroundColor],
        headings: all('h2').map((it) => it.textContent),
    })) + '@@';
"></iframe>"#;

fn probe(folder: &Folder, dark: bool) -> Value {
    let profile = Folder::empty();
    let ran = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()))
        .args([
            "--headless",
            "--disable-gpu",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
        ])
        .args(["--disable-sync", "--disable-quic", "--allow-file-access-from-files", "--dump-dom"])
        // It refuses to start as root otherwise.
        .args(is_root(&profile).then_some("--no-sandbox"))
        .arg(format!("--blink-settings=preferredColorScheme={}", u8::from(!dark)))
        .arg(format!("--user-data-dir={}", profile.path().display()))
        .arg(folder.path().join("probe.html"))
        .output()
        .unwrap();
    let dom = String::from_utf8(ran.stdout).unwrap();
    let report = dom.split("@@").nth(1).unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&ran.stderr)));
    percent_encoding::percent_decode_str(report).decode_utf8().unwrap().parse().unwrap()
}

fn is_root(_made_here: &Folder) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::uid(&_made_here.path().metadata().unwrap()) == 0;
    #[cfg(not(unix))]
    false
}

#[test]
#[ignore = "needs `chromium` on the path, or a browser named by CHROMIUM"]
fn the_report_stands_alone_fits_a_phone_sorts_searches_and_keeps_names_as_text() {
    let clone = |at| json!({"id": format!("mote_{at}"), "baseStats": {"hp": 90, "might": 10, "guard": 10, "spe": 10}, "moves": ["poke"]});
    let folder = (0..9)
        .fold(planted(), |game, at| game.push("Bakemons.json", "", clone(at)))
        .rules(json!({"name": HOSTILE}))
        .set("Bakemons.json", "/3", json!({"name": format!("Z{HOSTILE}")}))
        .on_disk();
    assert_eq!(folder.run("report --count 200 --out report.html").code, 0);
    folder.write("probe.html", PROBE);
    let (light, dark) = (probe(&folder, false), probe(&folder, true));
    assert_eq!([&light["images"], &light["loaded"], &light["overflow"]], [0, 0, 0]);
    assert_eq!(light["title"], format!("{HOSTILE}: balance report"));
    assert_eq!(light["ranked"][0], format!("Z{HOSTILE}"));
    assert_eq!([&light["sorted"][0], &light["sorted"][12]], [&json!("BROOK"), &json!(format!("Z{HOSTILE}"))]);
    assert_eq!([&light["found"], &light["cards"]], [&json!(["FERN"]), &json!(13)]);
    assert_eq!(
        [&light["colours"], &dark["colours"]],
        [
            &json!(["rgb(28, 33, 39)", "rgb(255, 255, 255)"]),
            &json!(["rgb(236, 239, 243)", "rgb(20, 24, 29)"])
        ]
    );
    let sections = [
        "Findings",
        "The metagame",
        "How each is played",
        "Leading teams",
        "Variety",
        "Teams with one monster against teams with another",
        "Skill",
        "Hits to knock out",
        "Battle lengths",
        "Monsters in random teams",
        "Moves",
        "Abilities and items",
        "How often each choice is made",
        "When it is made",
        "Coverage",
        "Lint",
    ];
    assert_eq!(light["headings"], json!(sections));
}
