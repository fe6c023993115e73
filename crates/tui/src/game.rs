//! The menu of one game.

use tiltyard_game::vocabulary::{Kind, plural};
use tiltyard_project::Error;
use tiltyard_project::authoring::Changes;
use tiltyard_project::setup::Folder;
use tiltyard_words::Language;

use crate::ui::{Cursor, Page, Press, Row, Step, Stop, Ui, dim, line};
use crate::workspace::Workspace;
use crate::{browse, edit, fight, studies};

#[derive(Clone, Copy)]
enum Item {
    Entries(Kind),
    Fight,
    Study,
    Join,
    Rules,
    Files,
    Findings,
    Changes,
}

/// Opens the workbench at a game. If it `defers`, it writes nothing, and gives the changes that were saved.
pub fn open(ui: &mut Ui, folder: Folder, defers: bool) -> Step<Result<Option<Changes>, Error>> {
    let mut workspace = match Workspace::open(folder) {
        Ok(workspace) => workspace,
        Err(error) => return Ok(Err(error)),
    };
    workspace.deferred = defers.then(Changes::default);
    let left = menu(ui, &mut workspace);
    match workspace.deferred {
        Some(changes) if !changes.files.is_empty() => Ok(Ok(Some(changes))),
        nothing => left.map(|()| Ok(nothing)),
    }
}

/// As a heading.
pub fn kind_title(workspace: &Workspace, language: Language, kind: Kind) -> String {
    let noun = Some(workspace.now.catalog.noun(kind))
        .filter(|&noun| noun != Kind::Species.name())
        .unwrap_or("monster");
    let words = language.known_term("kind", noun).map_or_else(|| plural(noun), String::from);
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn menu(ui: &mut Ui, workspace: &mut Workspace) -> Step<()> {
    let mut cursor = Cursor::default();
    loop {
        let left = choose(ui, workspace, &mut cursor);
        match if left == Err(Stop::Gone) { Err(Stop::Gone) } else { workspace.may_leave(ui) } {
            Ok(true) => return left,
            Ok(false) => {}
            Err(stop) => {
                workspace.leave_patch(ui);
                return Err(stop);
            }
        }
    }
}

fn choose(ui: &mut Ui, workspace: &mut Workspace, cursor: &mut Cursor) -> Step<()> {
    loop {
        let (language, catalog) = (ui.language, &workspace.now.catalog);
        let kinds = catalog.kinds().into_iter().map(|kind| {
            (
                Item::Entries(kind),
                Row::new(kind_title(workspace, language, kind), browse::ids(catalog, kind).len().to_string()),
            )
        });
        let first = [
            (Item::Fight, Row::of(language.text("bench-fight-2"))),
            (Item::Study, Row::of(language.text("bench-study"))),
        ];
        let last = [
            workspace
                .now
                .draft
                .0
                .dialect
                .is_native()
                .then(|| (Item::Rules, Row::of(language.text("bench-rules")))),
            Some((Item::Files, Row::of(language.text("bench-files")))),
            Some((
                Item::Findings,
                Row::new(language.text("bench-findings"), workspace.now.verdict(language)),
            )),
            Some((Item::Changes, Row::of(language.text("bench-changes")))),
            Some((Item::Join, Row::of(language.text("bench-join-a-room")))),
        ];
        let (items, rows): (Vec<_>, Vec<_>) =
            first.into_iter().chain(kinds).chain(last.into_iter().flatten()).unzip();
        let details = match cursor.current(&rows).map(|at| items[at]) {
            Some(Item::Entries(kind)) => {
                browse::ids(catalog, kind).iter().map(|id| line(catalog.name(kind, id))).collect()
            }
            _ => catalog.rules["description"]
                .as_str()
                .map(dim)
                .into_iter()
                .chain(workspace.now.finding_lines(language, ""))
                .collect(),
        };
        let keys = vec![("Enter", language.text("bench-open")), ("^S", language.text("bench-save"))];
        match ui.show(cursor, &Page { title: workspace.title(""), rows, details, keys, ..Page::default() })? {
            Press::Enter(at) => match items[at] {
                Item::Entries(kind) => browse::entries(ui, workspace, kind)?,
                Item::Fight => fight::in_workbench(ui, &workspace.now, None)?,
                Item::Study => studies::menu(ui, workspace)?,
                Item::Join => fight::join(ui, &workspace.now)?,
                Item::Rules => edit::rules(ui, workspace)?,
                Item::Files => edit::files(ui, workspace)?,
                Item::Findings => edit::findings(ui, workspace)?,
                Item::Changes => {
                    let patch = workspace.changes().patch();
                    ui.read(&|language| {
                        (workspace.title(language.text("bench-changes")), patch.lines().map(line).collect())
                    })?;
                }
            },
            Press::Save => _ = workspace.save(ui)?,
            Press::Back | Press::Letter('q') => return Ok(()),
            _ => {}
        }
    }
}
