//! What hexarena offers to the rest of the program.

use std::sync::LazyLock;

use tiltyard_game::ir::{Game, MechanismKind};
use tiltyard_game::vocabulary::{Block, Direction, Kind, Word, blocks_under};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics};
use tiltyard_syntax::source::{Content, FileId, Span};

use super::vocabulary::*;
use super::{Books, add, rule_docs};
use crate::ast::Setup;
use crate::check::Doc;
use crate::dialect::{
    AddError, Addition, Designer, Entries, Files, FrontEnd, IdKeys, NewEntry, Page, Section, Table,
    Translation,
};
use crate::parts::{Holds, NamedFile, Part, extent, part_in, stops_game};
use crate::{Goal, Input};

pub struct Hexarena;

/// One for each book, in their order.
pub(super) static FILES: LazyLock<Vec<NamedFile>> = LazyLock::new(|| {
    let file = |&book: &Book| {
        let holds = match book {
            Book::Roster => Holds::Teams,
            _ if book.holds_teams() => Holds::SeparateTeams,
            _ => Holds::Game,
        };
        NamedFile { stem: book.text(), shape: book.shape(), list: book.list(), holds }
    };
    Book::ALL.iter().map(file).collect()
});

fn is_native(parts: &[(FileId, Part)], file: FileId) -> bool {
    matches!(
        part_in(parts, file),
        Some(
            Part::Team(_)
                | Part::TeamText { .. }
                | Part::Tests
                | Part::List(_)
                | Part::Campaign(_)
                | Part::Question
                | Part::Script
        )
    )
}

impl FrontEnd for Hexarena {
    fn name(&self) -> &'static str {
        "hexarena"
    }

    fn help(&self) -> &'static str {
        "Sixteen books, for squads on a board of hexes"
    }

    fn contents(&self) -> &'static str {
        "hexarena's books"
    }

    /// Some of the names are common, so it takes several.
    fn marks_folder(&self, names: &[&str]) -> bool {
        names.iter().filter_map(|name| Book::named(name)).filter(|&book| book != Book::Statuses).count() >= 4
    }

    fn named_files(&self) -> &'static [NamedFile] {
        &FILES
    }

    fn read(&self, files: Files, _: &mut Diagnostics) -> Translation {
        super::translate(files)
    }

    /// Of what the checker finds in the books, only errors are kept, and none in a book or a team that is
    /// already known to be broken.
    fn findings(
        &self,
        translation: Translation,
        checked: Diagnostics,
        setup: &Setup,
        parts: &[(FileId, Part)],
        _: Goal,
    ) -> Diagnostics {
        let mut all = translation.findings;
        all.sort();
        let is_game_valid =
            !all.iter().any(|finding| finding.is_error() && stops_game(parts, finding.span.file));
        let teams = setup.teams.iter().map(|team| extent(parts, team.span));
        let broken: Vec<_> = teams.filter(|&team| all.has_error_in(team)).collect();
        let is_in_broken = |span: Span| {
            broken[..broken.partition_point(|team| (team.file, team.start) <= (span.file, span.start))]
                .last()
                .is_some_and(|team| team.contains(span))
        };
        let is_kept = |finding: &Diagnostic| {
            is_native(parts, finding.span.file)
                || (finding.is_error() && is_game_valid && !is_in_broken(finding.span))
        };
        checked.into_vec().into_iter().filter(is_kept).for_each(|finding| all.push(finding));
        all
    }

    /// The books have no formulas to branch in, and one key may have become several triggers.
    fn trim_mechanisms(&self, game: &mut Game, parts: &[(FileId, Part)]) {
        game.mechanisms.retain(|mechanism| {
            mechanism.kind != MechanismKind::Branch || is_native(parts, mechanism.span.file)
        });
        game.mechanisms.dedup_by_key(|mechanism| mechanism.span);
    }

    fn id_keys(&self) -> &'static IdKeys {
        static KEYS: IdKeys = IdKeys {
            open_references: &[],
            disposable_blocks: &[
                &learnt_skill::BLOCK,
                &learnt_trait::BLOCK,
                &application::BLOCK,
                &squad_unit::BLOCK,
                &build::BLOCK,
            ],
            essential_keys: &[&unit::CHARACTER],
        };
        &KEYS
    }

    fn fixed_names(&self, kind: Kind) -> Option<&'static str> {
        matches!(kind, Kind::Type | Kind::Stat).then_some("the elements and of the stats")
    }

    fn is_tied_id(&self, kind: Kind, id: &str) -> bool {
        kind == Kind::Status && TIED_STATUSES.contains(&id)
    }

    fn new_entry(
        &self,
        files: &[(String, Content)],
        kind: Kind,
        order: &NewEntry,
        designer: &dyn Designer,
    ) -> Result<Addition, AddError> {
        add::new_entry(&Books::of(files), kind, order, designer)
    }

    fn tables(&self, input: &Input) -> Vec<Table> {
        super::tables::tables(input)
    }

    fn untranslated(&self) -> Option<&'static str> {
        Some(
            "origins, species, archetypes, the skills' `restrict`, `hidden`, the images of stages, the builds' `intent`, and the limits that only `check` goes by",
        )
    }

    fn kinds(&self) -> Vec<Kind> {
        let shared =
            [Kind::Species, Kind::Move, Kind::Ability, Kind::Status, Kind::Type, Kind::Pattern, Kind::Team];
        shared.into_iter().chain(Kind::FOREIGN).collect()
    }

    /// A team may also be a build or a side of the roster, so it is not called a squad.
    fn noun(&self, kind: Kind) -> &'static str {
        if kind == Kind::Team { kind.name() } else { noun(kind) }
    }

    /// In the books it is a character that fights, and a species is a sort of creature.
    fn kind_named(&self, text: &str) -> Option<Kind> {
        if text.eq_ignore_ascii_case("species") { Some(Kind::Lineage) } else { Kind::named(text) }
    }

    fn entries(&self, files: &[(String, Content)]) -> Option<Box<dyn Entries>> {
        Some(Box::new(Books::of(files)))
    }

    fn describe_edit(&self, old: &[(String, Content)], new: &[(String, Content)]) -> Vec<String> {
        Books::of(new).damage_changes(&Books::of(old))
    }

    fn schemas(&self) -> Vec<(String, &'static Block)> {
        Book::ALL.iter().map(|book| (format!("hexarena-{}", book.text()), book.block())).collect()
    }

    fn page(&self) -> Option<Page> {
        let sections = vec![
            Section::Text(
                "Every key and word. Powers, chances and shares are per mille. [hexarena](hexarena.md) says how they are read.",
            ),
            Section::Text("## Objects"),
            Section::Objects(self.explained_blocks()),
            Section::Text("## Words"),
            Section::Words("Categories of status", Category::LIST),
            Section::Words("Targets", Aim::LIST),
            Section::Words("Steps", Direction::LIST),
        ];
        Some(Page { title: "hexarena reference", sections })
    }

    fn explained_blocks(&self) -> Vec<&'static Block> {
        blocks_under(Book::ALL.iter().map(|book| book.shape()))
    }

    fn rule_docs(&self) -> &'static [Doc] {
        rule_docs::DOCS
    }
}
