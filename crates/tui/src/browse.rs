//! The entries of one kind, each in words.

use tiltyard_compile::catalog::{Catalog, items};
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::species;
use tiltyard_project::files::read_image;
use tiltyard_project::preview;
use tiltyard_study::teams::{find_species, first_loadout};
use tiltyard_words::{Language, say};

use crate::edition::{Edition, description};
use crate::game::kind_title;
use crate::ui::{Cursor, Lines, Page, Picture, Press, Row, Step, Ui, bold, line};
use crate::workspace::Workspace;
use crate::{edit, studies};

/// Those that the game's own files have.
pub fn ids(catalog: &Catalog, kind: Kind) -> Vec<String> {
    let is_helper = |id: &&str| catalog.written.as_ref().is_some_and(|written| written.is_helper(kind, id));
    catalog.ids(kind).filter(|id| !is_helper(id)).map(String::from).collect()
}

/// Its name, and its id if that says something else.
pub fn row(catalog: &Catalog, kind: Kind, id: &str) -> Row {
    let name = catalog.name(kind, id);
    Row::new(name, if name == id { "" } else { id })
}

/// How a species is looked at. What is `None` is as the rules would have it.
#[derive(Default)]
struct Growth {
    level: Option<i32>,
    form: Option<usize>,
}

impl Growth {
    /// The form that it comes to, and the species' figures.
    fn of(&self, edition: &Edition, language: Language, id: &str) -> Option<(Option<usize>, Lines)> {
        let game = edition.game()?;
        let mut member = first_loadout(game, find_species(game, id).ok()?, self.level);
        let (species, level) = (&game.species[member.species], member.level);
        let growth = &species.growth;
        let form = self.form.and_then(|at| at.checked_rem(growth.forms.len())).or(member.form);
        member.form = form;
        let name =
            form.map(|at| format!(" ({})", &game.texts[growth.forms[at].names.plain])).unwrap_or_default();
        let stats: Vec<_> =
            preview::stats(game, member).iter().map(|(name, value)| format!("{name} {value}")).collect();
        let mut lines = vec![bold(say!(language, "bench-level", stats = stats.join(", "), level, name))];
        if !growth.moves.is_empty() {
            let known = species.moves_at(level, form).into_iter().map(|id| game.title(&game.moves[id]));
            lines.extend(language.listing(language.text("bench-by-then-it-can-know"), known).map(line));
        }
        Some((form, lines))
    }
}

fn picture(edition: &Edition, id: &str, form: Option<usize>) -> Option<Picture> {
    let entry = edition.catalog.get(Kind::Species, id);
    let of_form = form.and_then(|at| items(&entry[species::FORMS.name]).get(at));
    let name = of_form.into_iter().chain([entry]).find_map(|own| own[species::IMAGE.name].as_str())?;
    Picture::read(&read_image(&edition.folder.path, name)?)
}

pub fn entries(ui: &mut Ui, workspace: &mut Workspace, kind: Kind) -> Step<()> {
    let (mut cursor, mut growth, mut shows_picture) = (Cursor::default(), Growth::default(), false);
    loop {
        let (language, now) = (ui.language, &workspace.now);
        let all = ids(&now.catalog, kind);
        let rows: Vec<_> = all.iter().map(|id| row(&now.catalog, kind, id)).collect();
        let current = cursor.current(&rows).map(|at| &*all[at]);
        let (form, grown) = current
            .filter(|_| kind == Kind::Species)
            .and_then(|id| growth.of(now, language, id))
            .unwrap_or_default();
        let mut details = current.map(|id| description(&now.catalog, language, kind, id)).unwrap_or_default();
        let at = details.len().min(1);
        details.splice(
            at..at,
            grown.into_iter().chain(current.into_iter().flat_map(|id| now.figures(language, kind, id))),
        );
        let picture = current.filter(|_| shows_picture).and_then(|id| picture(now, id, form));
        if shows_picture && picture.is_none() {
            details = vec![line(language.text("bench-it-has-no-picture-that"))];
        }
        let mut keys = vec![
            ("Enter", language.text("bench-edit")),
            ("a", language.text("bench-add")),
            ("c", language.text("bench-copy")),
            ("r", language.text("bench-rename")),
            ("x", language.text("bench-remove")),
        ];
        keys.extend(matches!(kind, Kind::Species | Kind::Team).then_some(("s", language.text("bench-spar"))));
        if kind == Kind::Species {
            keys.extend([
                ("←→", language.text("bench-level-2")),
                ("f", language.text("bench-form")),
                ("p", language.text("bench-picture")),
            ]);
        }
        keys.push(("^S", language.text("bench-save")));
        let page = Page {
            title: workspace.title(&kind_title(workspace, language, kind)),
            rows,
            details,
            keys,
            picture: picture.as_ref(),
            stage: None,
        };
        let made = match (ui.show(&mut cursor, &page)?, current) {
            (Press::Back, _) => return Ok(()),
            (Press::Save, _) => workspace.save(ui).map(|_| None)?,
            (Press::Enter(at), _) => edit::entry(ui, workspace, kind, &all[at]).map(|()| None)?,
            (Press::Letter('a'), _) => edit::add(ui, workspace, kind, None)?,
            (Press::Letter('c'), Some(id)) => edit::add(ui, workspace, kind, Some(id))?,
            (Press::Letter('r'), Some(id)) => edit::rename(ui, workspace, kind, id)?,
            (Press::Letter('x'), Some(id)) => edit::remove(ui, workspace, kind, id).map(|()| None)?,
            (Press::Letter('s'), Some(id)) => studies::spar(ui, now, kind, id).map(|()| None)?,
            (press, _) => {
                match (press, now.game().filter(|_| kind == Kind::Species)) {
                    (Press::Sideways(way), Some(game)) => {
                        let (rules, levels) = (&game.team_rules, &game.team_rules.levels);
                        let level = growth.level.unwrap_or(rules.level).saturating_add(way as i32);
                        growth.level = Some(level.min(*levels.end()).max(*levels.start()));
                    }
                    (Press::Letter('f'), _) => growth.form = form.map(|at| at + 1),
                    (Press::Letter('p'), _) => shows_picture = !shows_picture && kind == Kind::Species,
                    _ => {}
                }
                None
            }
        };
        if let Some(at) = ids(&workspace.now.catalog, kind).iter().position(|id| Some(id) == made.as_ref()) {
            cursor = Cursor::default();
            cursor.row = at;
        }
    }
}
