//! `export` and `import`.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Game, Running};

#[test]
fn a_sheet_that_was_not_touched_changes_nothing() {
    for game in crate::shipped::GAMES {
        let folder = Folder::copy_of(game);
        for kind in ["monsters", "moves"] {
            assert_eq!(folder.run(&format!("export {kind} --out sheet.csv")).code, 0);
            assert_eq!(folder.json("import sheet.csv")["files"], json!([]));
        }
    }
}

#[test]
fn it_is_read_however_a_spreadsheet_saved_it() {
    let imported = |sheet: &str| {
        let folder = Game::new().on_disk();
        folder.write("sheet.csv", sheet);
        folder.json("import sheet.csv")["patch"].as_str().unwrap().to_string()
    };
    let clean = imported("id,power,accuracy\npoke,12.5,90\nrest,,\n");
    assert_snapshot!(clean);
    for sheet in [
        "\u{feff}id;power;accuracy\r\npoke;12,5;90\r\n;;\r\n",
        "sep=;\nID ; Accuracy;Power;notes\n poke ;90 %;\"12,50\";\"two\nlines\"\n",
        "Our moves\t\t\r\rid\tpower\taccuracy\rpoke\t1.25E+01\t90.0",
    ] {
        assert_eq!(imported(sheet), clean, "{sheet}");
    }
}

#[test]
fn a_cell_that_cannot_be_read_is_named_and_nothing_is_written() {
    let folder = Game::new().on_disk();
    let moves = folder.read("Moves.json");
    let refusals = [
        "id,power\npoke,20\n\nrest,#REF!",
        "id,power\npoke,1/2/2026",
        "id,power\npoke,\"1,200\"",
        "id;power\npoke;1.200",
        "id,power\npoke,12,5",
        "id,pp\npoke,2.5",
        "id,power\npoke,20\npoke,30",
        "id,hp\nhair,20",
        "id,hp\nhare,",
        "id,power\npoke,user.sped",
        "name,power\npoke,20",
    ]
    .map(|sheet| {
        folder.write("sheet.csv", sheet);
        folder.run("import sheet.csv").all()
    });
    assert_snapshot!(refusals.concat());
    assert_eq!(folder.read("Moves.json"), moves);
}

#[test]
fn text_that_a_spreadsheet_would_run_is_guarded_and_comes_back() {
    let folder = Game::new().poke(json!({"name": "=1+1", "power": "-user.spe + 99"})).on_disk();
    let sheet = folder.run("export moves").stdout;
    assert!(sheet.contains("poke,'=1+1,'-user.spe + 99,"), "{sheet}");
    folder.write("sheet.csv", sheet);
    assert_eq!(folder.json("import sheet.csv")["files"], json!([]));
}

#[test]
fn an_export_or_a_study_never_takes_the_place_of_a_setups_file() {
    let folder = Game::new().on_disk();
    let before = folder.files();
    for command in
        ["export moves --out Moves.json", "export moves --out moves.xlsx", "exploit --out Moves.json"]
    {
        assert_eq!(folder.run(command).code, 2, "{command}");
    }
    assert!(folder.files() == before);
}
