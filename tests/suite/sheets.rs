//! `export` and `import`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Folder, Game, Ran, Running};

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

/// An exported sheet, as a spreadsheet holds it.
struct Sheet(Vec<Vec<String>>);

impl Sheet {
    fn of(folder: &Folder, kind: &str) -> Self {
        let text = folder.run(&format!("export {kind}")).stdout;
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        Self(reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect())
    }

    fn column(&self, heading: &str) -> usize {
        self.0[0].iter().position(|own| own == heading).unwrap()
    }

    fn cell(&mut self, id: &str, heading: &str) -> &mut String {
        let (ids, column) = (self.column("id"), self.column(heading));
        &mut self.0.iter_mut().find(|row| row[ids] == id).unwrap()[column]
    }

    fn with(mut self, id: &str, heading: &str, text: &str) -> Self {
        *self.cell(id, heading) = text.into();
        self
    }

    fn import(&self, folder: &Folder, options: &str) -> Ran {
        let mut writer = csv::WriterBuilder::new().delimiter(b';').from_writer(Vec::new());
        self.0.iter().for_each(|row| writer.write_record(row).unwrap());
        folder.write("sheet.csv", writer.into_inner().unwrap());
        folder.run(&format!("import sheet.csv {options}"))
    }
}

fn saved(folder: &Folder, file: &str, pointer: &str) -> Value {
    folder.read(file).parse::<Value>().unwrap().pointer(pointer).cloned().unwrap_or_default()
}

fn set(folder: &Folder, edits: &str) {
    assert_eq!(folder.run(&format!("set {edits}")).code, 0, "{edits}");
}

#[test]
fn only_what_changed_in_the_sheet_is_taken_however_it_was_rearranged() {
    let arrangements: [fn(&mut Sheet); 5] = [
        |_| {},
        |sheet| sheet.0[1..].reverse(),
        |sheet| sheet.0.iter_mut().for_each(|row| row.reverse()),
        |sheet| sheet.0.iter_mut().for_each(|row| drop(row.drain(5..9))),
        // A sort that leaves the last column where it was.
        |sheet| {
            let [_, one, other] = &mut sheet.0[..] else { panic!() };
            one[..10].swap_with_slice(&mut other[..10]);
        },
    ];
    for arrange in arrangements {
        let folder = Game::new().poke(json!({"accuracy": 90, "pp": 5})).on_disk();
        let mut sheet = Sheet::of(&folder, "moves").with("rest", "pp", "3").with("poke", "accuracy", "80");
        set(&folder, "'moves.poke.power=user.spe / 2' moves.poke.pp=null moves.rest.accuracy=50");
        arrange(&mut sheet);
        let ran = sheet.import(&folder, "");
        assert!(ran.code == 0 && ran.stderr.contains("poke.power"), "{}", ran.all());
        let [poke, rest] = ["/0", "/1"].map(|at| saved(&folder, "Moves.json", at));
        assert_eq!(poke, json!({"id": "poke", "category": "blow", "power": "user.spe / 2", "accuracy": 80}));
        assert_eq!([&rest["pp"], &rest["accuracy"]], [3, 50]);
    }
}

#[test]
fn a_value_that_both_have_changed_is_refused_or_overwritten() {
    let folder = Game::new().on_disk();
    let sheet = Sheet::of(&folder, "moves").with("poke", "power", "12").with("rest", "pp", "4");
    assert_eq!(sheet.import(&folder, "").code, 0);
    assert_eq!(sheet.import(&folder, "--format json").json()["files"], json!([]));

    let (sheet, before) =
        (sheet.with("poke", "power", "14").with("rest", "pp", "5"), folder.read("Moves.json"));
    let refused = sheet.import(&folder, "");
    assert_eq!(folder.read("Moves.json"), before);
    assert_snapshot!(refused.all() + &sheet.import(&folder, "--overwrite").stderr);
    assert_eq!(saved(&folder, "Moves.json", "/0/power"), 14);
}

#[test]
fn a_sheet_outlives_renames_and_removals() {
    let folder = Game::new().on_disk();
    let (moves, monsters) = (Sheet::of(&folder, "moves"), Sheet::of(&folder, "monsters"));
    for step in ["rename move poke prod", "remove move rest --uses", "rename stat might brawn"] {
        assert_eq!(folder.run(step).code, 0, "{step}");
    }
    set(&folder, "moves.prod.power=11 monsters.toad.baseStats.brawn=30");
    let mut said = moves.import(&folder, "").all();
    let (moves, mut monsters) = (moves.with("poke", "pp", "7"), monsters.with("hare", "might", "15"));
    said += &(moves.import(&folder, "").all() + &monsters.import(&folder, "").all());
    assert_snapshot!(said);

    *monsters.cell("id", "might") = "brawn".into();
    assert_eq!(
        [moves.with("poke", "id", "prod").import(&folder, "").code, monsters.import(&folder, "").code],
        [0, 0]
    );
    assert_eq!(["/0/power", "/0/pp"].map(|at| saved(&folder, "Moves.json", at)), [11, 7]);
    assert_eq!(
        ["/0/baseStats/brawn", "/1/baseStats/brawn"].map(|at| saved(&folder, "Bakemons.json", at)),
        [15, 30]
    );
}

#[test]
fn a_record_that_was_tampered_with_or_is_too_new_is_refused() {
    let folder = Game::new().on_disk();
    for (old, new, words) in [("10", "12", "no longer as `export` wrote it"), ("v1", "v2", "newer tiltyard")]
    {
        let mut sheet = Sheet::of(&folder, "moves");
        sheet.0[1].iter_mut().for_each(|cell| *cell = cell.replace(old, new));
        let ran = sheet.import(&folder, "");
        assert!(
            ran.code == 1 && ran.stderr.contains("cell K2") && ran.stderr.contains(words),
            "{}",
            ran.all()
        );
    }
}

#[test]
fn a_cell_may_call_a_named_formula() {
    let formulas = json!([{"id": "heft", "formula": "user.might"}, {"id": "twice", "parameters": ["x"], "formula": "2 * x"}]);
    let folder = Game::new().rules(json!({"formulas": formulas})).on_disk();
    for formula in ["heft", "twice(4)", "twice(heft) + min(1, 2)"] {
        assert_eq!(Sheet::of(&folder, "moves").with("poke", "power", formula).import(&folder, "").code, 0);
        assert_eq!(saved(&folder, "Moves.json", "/0/power"), formula);
    }
}

#[test]
fn a_legacy_encoding_is_named_where_it_matters() {
    let folder = Game::new().push("Moves.json", "", json!({"id": "piqué", "category": "blow"})).on_disk();
    folder.write("sheet.csv", b"id,power\npiqu\xe9,20\n");
    let ran = folder.run("import sheet.csv");
    assert!(ran.code == 1 && ran.stderr.contains("cell A2: its encoding is not UTF-8"), "{}", ran.all());
    folder.write("sheet.csv", b"id,name,power\npoke,Piqu\xe9,20\n");
    assert_eq!(folder.run("import sheet.csv").code, 0);
    assert_eq!(saved(&folder, "Moves.json", "/0/power"), 20);
}

#[test]
fn the_books_have_sheets_in_their_own_keys_and_units() {
    let folder = Folder::copy_of("setups/tidewrack");
    let mut headings = String::new();
    for kind in ["cast", "skills", "statuses", "traits"] {
        let sheet = Sheet::of(&folder, kind);
        headings += &format!("{}\n{}\n\n", sheet.0[0].join(","), sheet.0[1].join(","));
        assert_eq!(sheet.import(&folder, "--format json").json()["files"], json!([]), "{kind}");
    }
    let skills = Sheet::of(&folder, "skills").with("nip", "accuracy", "875");
    let mut cast = Sheet::of(&folder, "cast");
    let stage = cast.0[1][0].clone();
    *cast.cell(&stage, "hp.base") = "911".into();
    assert_eq!([skills.import(&folder, "").code, cast.import(&folder, "").code], [0, 0]);
    assert_eq!(saved(&folder, "skills.json", "/skills/0/accuracy"), 875);
    assert_eq!(saved(&folder, "cast.json", "/characters/0/stages/0/stats/hp/base"), 911);

    headings +=
        &Sheet::of(&folder, "skills").with("nip", "requires.bonus_power", "200").import(&folder, "").stderr;
    // As 0.2.0 wrote it, in percent.
    folder.write("sheet.csv", "id,name,power,accuracy,pp\nnip,Nip,850,95,\n");
    assert_snapshot!(
        headings + &folder.run("import sheet.csv").stderr + &folder.run("export origins").stderr
    );
}

#[test]
fn a_cast_of_files_has_sheets_and_still_takes_those_of_its_translation() {
    let folder = Folder::copy_of("setups/bricabrac");
    folder.write("sheet.csv", "id,name,power,accuracy,pp,cooldown,priority\nblotter.refill,Refill,,,2,,\nstruggle,Struggle,50,,,,\n");
    assert_eq!(folder.json("import sheet.csv")["files"], json!([]));
    let (moves, monsters) = (Sheet::of(&folder, "moves"), Sheet::of(&folder, "monsters"));
    assert_eq!(moves.with("blotter.red_ink", "accuracy", "85%").import(&folder, "").code, 0);
    assert_eq!(monsters.with("blotter", "fieldAttack", "66").import(&folder, "").code, 0);
    let values = ["/movepool/1/accuracy", "/baseStats/fieldAttack"]
        .map(|at| saved(&folder, "monsters/blotter.json", at));
    assert_eq!(values, [85, 66]);
}
