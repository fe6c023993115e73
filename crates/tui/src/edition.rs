//! One state of a game's files, with what follows from it. Each part is worked out when it is first shown.

use std::cell::OnceCell;

use ratatui::style::Color;
use tiltyard_author::{Describer, Draft};
use tiltyard_battle::engine::Lineup;
use tiltyard_compile::catalog::{Catalog, members};
use tiltyard_game::ir::{Cell, Game, Team, Tracing};
use tiltyard_game::vocabulary::Kind;
use tiltyard_game::vocabulary::keys::species;
use tiltyard_project::check::Review;
use tiltyard_project::preview;
use tiltyard_project::setup::{Folder, Snapshot};
use tiltyard_study::Version;
use tiltyard_syntax::diagnostic::{Finding, Severity};
use tiltyard_words::{Language, say};

use crate::ui::{Lines, bold, dim, line, tinted};

/// Beside a form.
const FINDINGS_SHOWN: usize = 3;

pub struct Edition {
    pub draft: Draft,
    pub catalog: Catalog,
    pub folder: Folder,
    version: OnceCell<Version>,
    findings: OnceCell<Vec<Finding>>,
}

/// An entry's name, the author's words, and what it does.
pub fn description(catalog: &Catalog, language: Language, kind: Kind, id: &str) -> Lines {
    let own = Describer { catalog, language }.describe(kind, id);
    [bold(&own.name)]
        .into_iter()
        .chain(own.flavour.iter().map(dim))
        .chain(own.lines.iter().map(line))
        .collect()
}

impl Edition {
    pub fn new(draft: Draft, folder: Folder) -> Self {
        Self { catalog: draft.catalog(), draft, folder, version: OnceCell::new(), findings: OnceCell::new() }
    }

    pub fn with(&self, draft: Draft) -> Self {
        Self::new(draft, self.folder.clone())
    }

    pub fn version(&self) -> &Version {
        self.version
            .get_or_init(|| Version::compile(self.draft.0.clone().without_tests(), Vec::new(), Tracing::Off))
    }

    pub fn game(&self) -> Option<&Game> {
        self.version().compiled.game.as_ref()
    }

    /// With its folder's config, if that can be read.
    pub fn snapshot(&self) -> Snapshot {
        let bare = Snapshot::new(Some(self.folder.clone()), self.draft.0.clone());
        bare.with_config().unwrap_or(bare)
    }

    /// The errors are first. Each file is named from the game's folder.
    pub fn findings(&self) -> &[Finding] {
        self.findings.get_or_init(|| {
            let reviewed = tiltyard_project::run(&Review::of_snapshot(self.snapshot()), &());
            let mut all: Vec<_> = reviewed.iter().flat_map(|reviewed| reviewed.findings()).collect();
            for finding in &mut all {
                finding.file =
                    finding.file.strip_prefix(&self.draft.0.prefix).unwrap_or(&finding.file).into();
            }
            all.sort_by_key(|finding| {
                (finding.severity != Severity::Error, finding.severity != Severity::Warning)
            });
            all
        })
    }

    pub fn verdict(&self, language: Language) -> String {
        let counts = [(Severity::Error, "error"), (Severity::Warning, "warning")].map(|(severity, noun)| {
            let count = self.findings().iter().filter(|finding| finding.severity == severity).count();
            (count > 0).then(|| language.counted(count, noun))
        });
        Some(language.and(counts.into_iter().flatten()))
            .filter(|all| !all.is_empty())
            .unwrap_or(language.text("bench-nothing-wrong").into())
    }

    /// The errors anywhere, and the warnings in that file.
    pub fn finding_lines(&self, language: Language, file: &str) -> Lines {
        let shown = self.findings().iter().filter_map(|finding| match finding.severity {
            Severity::Error => {
                Some(tinted(say!(language, "bench-error-message", message = finding.message), Color::Red))
            }
            Severity::Warning if finding.file == file => Some(tinted(
                say!(language, "bench-warning-message", message = finding.message),
                Color::Yellow,
            )),
            _ => None,
        });
        shown.take(FINDINGS_SHOWN).collect()
    }

    /// A species' stat budget, a move's damage, or whether a team is legal and where it stands.
    pub fn figures(&self, language: Language, kind: Kind, id: &str) -> Lines {
        match kind {
            Kind::Species => self.budget(language, id),
            Kind::Move => Vec::from_iter(
                preview::damage(self.version(), id).filter(|own| own.amount > 0.0).map(|own| {
                    bold(say!(
                        language,
                        "bench-against-itself-damage-of-its",
                        species = own.species,
                        amount = own.amount.round(),
                        share = (100.0 * own.share_of_hp).round(),
                        chance = (100.0 * own.hit_chance).round()
                    ))
                }),
            ),
            Kind::Team => match self.game().zip(self.team(id)) {
                Some((game, team)) => [
                    vec![tinted(language.text("bench-the-team-is-legal"), Color::Green)],
                    formation(language, game, team),
                ]
                .concat(),
                None => vec![tinted(language.text("bench-the-team-cannot-fight-yet"), Color::Red)],
            },
            _ => Vec::new(),
        }
    }

    pub fn team(&self, id: &str) -> Option<&Team> {
        self.version().saved_teams().iter().find(|saved| saved.stem == id)?.team.as_ref()
    }

    /// Its base stats in all, beside those of the other species.
    fn budget(&self, language: Language, id: &str) -> Lines {
        let total = |id: &str| {
            let stats = members(&self.catalog.get(Kind::Species, id)[species::BASE_STATS.name]);
            stats.filter_map(|(_, base)| base.as_f64()).sum::<f64>().round()
        };
        let mut others: Vec<_> =
            self.catalog.ids(Kind::Species).filter(|&other| other != id).map(total).collect();
        others.sort_by(f64::total_cmp);
        Vec::from_iter(others.first().zip(others.last()).map(|(least, most)| {
            bold(say!(language, "bench-base-stats-in-all-the", total = total(id), least, most))
        }))
    }
}

/// Each member's number in its cell. Odd columns lie half a cell lower.
fn formation(language: Language, game: &Game, team: &Team) -> Lines {
    let Some(board) = game.rules.board else { return Vec::new() };
    let lineup = Lineup::new(game, team);
    let rows = (0..2 * board.rows).map(|half_row| {
        let cells = (0..board.columns).map(|column| {
            match lineup.members().iter().position(|unit| unit.cell == Cell { column, row: half_row / 2 }) {
                _ if half_row % 2 != column % 2 => "     ".into(),
                Some(place) => format!(" [{}] ", place + 1),
                None => "  .  ".to_string(),
            }
        });
        line(format!(
            "{}| {}",
            cells.collect::<String>(),
            if half_row == 0 { language.text("bench-the-enemy") } else { "" }
        ))
    });
    rows.collect()
}
