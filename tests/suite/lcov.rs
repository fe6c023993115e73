//! The tracefile of `coverage`, held to what lcov 2 checks as it reads one.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use crate::shipped::{BBP, BOOKS, CAST, GAMES};
use crate::support::Folder;

fn assert_consistent(record: &str) {
    let rows = |tag: &'static str| {
        record
            .lines()
            .filter_map(move |line| line.strip_prefix(tag))
            .map(|row| row.split(',').collect::<Vec<_>>())
    };
    let line_of = |row: &[&str]| row[0].parse::<usize>().unwrap();
    let lines: BTreeMap<_, _> = rows("DA:").map(|row| (line_of(&row), row[1] != "0")).collect();
    let runs: HashMap<_, _> = rows("FNDA:").map(|row| (row[1], row[0] != "0")).collect();
    assert_eq!((runs.len(), lines.len()), (rows("FN:").count(), rows("DA:").count()), "a repeat in {record}");

    let (mut functions, mut branches) = (BTreeMap::<_, bool>::new(), BTreeMap::<_, bool>::new());
    rows("FN:").for_each(|row| *functions.entry(line_of(&row)).or_default() |= runs[row[1]]);
    for (&start, &ran) in &functions {
        let end = functions.range(start + 1..).next().map_or(usize::MAX, |(&next, _)| next);
        assert!(lines.contains_key(&start));
        assert_eq!(
            lines.range(start..end).any(|(_, &ran)| ran),
            ran,
            "the function on line {start} of {record}"
        );
    }
    for row in rows("BRDA:") {
        assert_eq!(row[3] != "-", lines[&line_of(&row)]);
        *branches.entry(line_of(&row)).or_default() |= !["-", "0"].contains(&row[3]);
    }
    assert!(branches.iter().all(|(line, ran)| lines[line] == *ran), "{record}");
}

#[test]
fn names_are_unique_and_functions_lines_and_branches_agree_in_any_layout() {
    let layouts: [fn(&Value) -> String; 2] =
        [|value| format!("{value:#}"), |value| value.to_string().replace("},", "},\n")];
    for (game, layout) in
        GAMES.into_iter().chain([CAST, BBP, BOOKS]).flat_map(|game| layouts.map(|layout| (game, layout)))
    {
        let folder = Folder::copy_of(game);
        for (name, bytes) in folder.files() {
            serde_json::from_slice(&bytes).into_iter().for_each(|value| folder.write(&name, layout(&value)));
        }
        // So few battles leave much that never ran.
        let tracefile = folder.run("coverage --ai normal --count 2 --format lcov").stdout;
        assert!(tracefile.contains("FNDA:0,"), "{game}");
        tracefile.split("end_of_record").for_each(assert_consistent);
    }
}
