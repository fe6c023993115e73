//! CSV and Parquet frames.

use std::fs::File;

use insta::assert_snapshot;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use serde_json::json;

use crate::support::{Folder, Game, Running};

const ALL_FRAMES: &str = "--out b.csv --out-monsters m.csv --out-moves v.csv";

/// Read by another library than the one that wrote it.
fn parquet_file(folder: &Folder, name: &str) -> SerializedFileReader<File> {
    SerializedFileReader::new(File::open(folder.path().join(name)).unwrap()).unwrap()
}

fn column(file: &SerializedFileReader<File>, name: &str) -> impl Iterator<Item = Field> {
    let rows = file.get_row_iter(None).unwrap().map(|row| row.unwrap().into_columns());
    rows.map(move |cells| cells.into_iter().find(|(own, _)| own == name).unwrap().1)
}

#[test]
fn the_columns() {
    let folder = Game::new().poke(json!({"power": 60})).holding("A", json!({})).on_disk();
    assert_eq!(folder.run(&format!("simulate --teams A,B --count 2 --seed -1 {ALL_FRAMES}")).code, 0);
    assert_snapshot!(["b.csv", "m.csv", "v.csv"].map(|name| folder.read(name)).join("\n"));
}

#[test]
fn no_output_depends_on_the_threads() {
    let game = shlex::try_quote(concat!(env!("CARGO_MANIFEST_DIR"), "/setups/clockspire")).unwrap();
    let [one, two, seven] = [1, 2, 7].map(|threads| {
        let folder = Folder::empty();
        let ran = folder
            .run(&format!("simulate {game} --count 101 --threads {threads} --format json {ALL_FRAMES}"));
        [ran.stdout, folder.read("b.csv"), folder.read("m.csv"), folder.read("v.csv")]
    });
    assert_eq!(one[1].lines().count(), 102);
    assert!(one == two && one == seven);
}

#[test]
fn parquet_holds_every_row_in_order_and_the_conditions() {
    let folder = Game::new().poke(json!({"power": 100})).on_disk();
    // More rows of moves than one wave holds.
    assert_eq!(
        folder.run("simulate --teams A,B --count 20001 --seed 9 --out b.parquet --out-moves v.parquet").code,
        0
    );
    let file = parquet_file(&folder, "b.parquet");
    let metadata = file.metadata().file_metadata().key_value_metadata().cloned().unwrap();
    let ours = metadata.into_iter().find(|entry| entry.key == "tiltyard").unwrap().value.unwrap();
    let ours: serde_json::Value = ours.parse().unwrap();
    assert_eq!(
        (&ours["battles"], &ours["conditions"]["seed"], &ours["format_version"]),
        (&json!(20001), &json!(9), &json!(1))
    );
    assert!(column(&file, "battle").eq((0..20001).map(Field::Long)));
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let folder = Game::new().on_disk();
    folder.write("Teams/=1+1.json", folder.read("Teams/A.json"));
    assert_eq!(folder.run("simulate --teams =1+1,B --count 1 --out b.csv").code, 0);
    assert!(folder.read("b.csv").contains(",'=1+1,B,"));
    assert_eq!(folder.run("simulate --teams =1+1,B --count 1 --out b.parquet").code, 0);
    assert_eq!(column(&parquet_file(&folder, "b.parquet"), "team_a").next(), Some(Field::Str("=1+1".into())));
}
