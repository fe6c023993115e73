//! A metagame: who is played, how, and how varied it all is.

use serde_json::json;
use tiltyard_game::vocabulary::{Kind, plural};
use tiltyard_study::metagame::{
    LAST_TIER, Loadout, Metagame, Named, Opponent, Share, Shift, UNUSED, Usage, Verdict,
};
use tiltyard_study::statistics::{Estimate, Figures, Measure};
use tiltyard_study::{Conditions, Summary};

use super::phrases::{self, and, battles, change_cell, margin_cell, some_of};
use super::report::deeds;
use super::{Writer, Writeup};
use crate::document::{Block, Card, Cell, Table};
use crate::rows::{Row, tidy_row};

/// A metagame that is surely more exploitable than this has not been solved well.
const ROUGH: f64 = 0.15;
/// How many of the most used species, and of the leading teams, a terminal shows in full.
const BRIEF: [usize; 2] = [12, 5];
/// A card leaves out the entries that are on less than this share of the loadouts.
const RARE: f64 = 0.05;
/// The letters of a game's version that are shown.
const VERSION_LENGTH: usize = 8;

pub(super) fn whole_percent(share: f64) -> String {
    match 100.0 * share {
        tiny if 0.0 < tiny && tiny < 0.95 => format!("{tiny:.1}%"),
        percent => format!("{percent:.0}%"),
    }
}

fn range(figure: Estimate) -> String {
    let [low, high] = figure.interval().map(|end| 100.0 * end);
    format!("{}% to {}%", low.floor(), high.ceil())
}

fn verdict_word(verdict: Option<Verdict>) -> &'static str {
    verdict.map_or("", |verdict| if verdict == Verdict::Strong { "strong" } else { "weak" })
}

fn names<'a>(entries: impl IntoIterator<Item = &'a Named>) -> String {
    entries.into_iter().map(|entry| &*entry.name).collect::<Vec<_>>().join(", ")
}

impl Writer {
    pub fn metagame(&self, metagame: &Metagame) -> Writeup {
        let mut blocks = vec![conditions(metagame)];
        blocks.extend(usage(metagame));
        blocks.extend(self.how_played(metagame, None));
        Writeup {
            rows: metagame.usage.iter().zip(1..).map(|(usage, rank)| row(usage, rank)).collect(),
            headlines: headlines(metagame),
            ..self.writeup("the metagame", metagame, blocks)
        }
    }

    pub(super) fn metagame_command(&self, metagame: &Metagame) -> String {
        let count = metagame.count.map(|count| count.to_string());
        self.commands.of(
            "meta",
            &metagame.conditions,
            &Vec::from_iter(count.iter().map(|count| ("--count", &**count))),
        )
    }

    /// `fought` are battles between its teams, which show what each species does in them.
    pub(super) fn how_played(&self, metagame: &Metagame, fought: Option<&Summary>) -> Vec<Block> {
        let played = metagame.usage.iter().filter(|usage| usage.tier != LAST_TIER).take(BRIEF[0]);
        let rows = played.map(|Usage { species, profile, counters, .. }| {
            let loadout =
                profile.loadouts.first().map(|loadout| loadout.parts.join(", ")).unwrap_or_default();
            vec![
                (&species.name).into(),
                Cell::long(loadout),
                names(counters.iter().map(|counter| &counter.species)).into(),
            ]
        });
        let teams = |count| {
            let rows = metagame.teams.iter().take(count).map(|team| {
                vec![Cell::long(team.members.join(", ")), Cell::number(team.share, whole_percent(team.share))]
            });
            Block::Table(Table::new(["Team", "Share"], rows))
        };
        let written = metagame.teams.iter().map(|team| Card {
            title: team.members.join(", "),
            summary: whole_percent(team.share),
            blocks: vec![Block::Command(team.inline.clone())],
        });
        let mut blocks = vec![
            Block::Heading("How each is played".into()),
            Block::Brief(vec![Block::Table(Table::new(["Monster", "Commonest loadout", "Counters"], rows))]),
            Block::Cards(
                metagame.usage.iter().map(|usage| self.card(&metagame.conditions, usage, fought)).collect(),
            ),
            Block::Heading("Leading teams".into()),
            Block::Brief(vec![teams(BRIEF[1])]),
            Block::Cards(written.collect()),
            Block::Heading("Variety".into()),
        ];
        blocks.extend(variety(metagame));
        blocks
    }

    fn card(&self, conditions: &Conditions, usage: &Usage, fought: Option<&Summary>) -> Card {
        let Usage { species, profile, with, without, .. } = usage;
        let shares = |all: &[Share]| {
            let common = all.iter().filter(|share| share.share >= RARE);
            common
                .map(|share| format!("{} {}", share.entry.name, whole_percent(share.share)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let opponents = |all: &[Opponent]| {
            all.iter()
                .map(|opponent| format!("{} ({})", opponent.species.name, phrases::rounded(opponent.score)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let score = |figures: &Figures| phrases::score(figures.score);
        let mut why = format!("Teams with it score {}", score(with));
        why += &without.map_or(".".into(), |without| format!(", and teams without it {}.", score(&without)));
        if !profile.relies_on.is_empty() {
            why += &format!(
                " It relies most on {}.",
                and(profile.relies_on.iter().take(3).map(|entry| &entry.name))
            );
        }
        let facts = [
            ("Why", why),
            ("In a battle", fought.and_then(|summary| deeds(summary, &species.id)).unwrap_or_default()),
            (
                "Leads",
                profile
                    .lead_share
                    .map(|share| format!("{} of its teams", whole_percent(share)))
                    .unwrap_or_default(),
            ),
            ("Moves", shares(&profile.moves)),
            ("Abilities", shares(&profile.abilities)),
            ("Items", shares(&profile.items)),
            ("Partners", shares(&profile.partners)),
            ("Counters", opponents(&usage.counters)),
            ("Checks", opponents(&usage.checks)),
        ];
        let loadouts = profile.loadouts.iter().map(|Loadout { parts, points, share, .. }| {
            let points: Vec<_> = points.iter().map(|(stat, points)| format!("{points} {stat}")).collect();
            vec![
                parts.join(", ").into(),
                points.join(", ").into(),
                Cell::number(*share, whole_percent(*share)),
            ]
        });
        let teams = format!("meta:{},meta", species.id);
        Card {
            title: species.name.clone(),
            summary: [
                &format!("tier {}", usage.tier),
                &format!("in {} of teams", whole_percent(usage.usage.value)),
                verdict_word(usage.verdict),
            ]
            .join(", ")
            .trim_end_matches(", ")
            .into(),
            blocks: vec![
                Block::Facts(
                    facts
                        .into_iter()
                        .filter(|(_, fact)| !fact.is_empty())
                        .map(|(label, fact)| (label.into(), fact))
                        .collect(),
                ),
                Block::Table(Table::new(["Best loadouts", "Points", "Share"], loadouts)),
                Block::Command(self.commands.of("weigh", conditions, &[("--teams", &teams)])),
            ],
        }
    }
}

pub(super) fn conditions(metagame: &Metagame) -> Block {
    let version = metagame.game_version.get(..VERSION_LENGTH).unwrap_or_default();
    let size = format!(
        "Version {version} of the game; teams of {}, measured over {}",
        metagame.team_size,
        battles(metagame.battles)
    );
    Block::Aside(
        [size].into_iter().chain(phrases::circumstances(&metagame.conditions)).collect::<Vec<_>>().join("; ")
            + ". Intervals are 95%.",
    )
}

pub(super) fn headlines(metagame: &Metagame) -> Vec<(String, String)> {
    let headline = |Usage { species, usage, .. }: &Usage| {
        (species.name.clone(), format!("{} ({})", whole_percent(usage.value), range(*usage)))
    };
    metagame.usage.iter().map(headline).collect()
}

fn row(usage: &Usage, rank: usize) -> Row {
    let without = usage
        .without
        .map_or(json!({ "value": null, "interval": [null, null] }), |figures| json!(figures.score));
    let loadout = usage.profile.loadouts.first().map(|loadout| &loadout.inline);
    tidy_row([json!({
        "rank": rank, "species": usage.species.id, "usage": usage.usage, "tier": usage.tier, "verdict": usage.verdict,
        "with": usage.with.score, "without": without, "loadout": loadout,
    })])
}

pub(super) fn usage(metagame: &Metagame) -> Vec<Block> {
    let rows = metagame.usage.iter().map(|Usage { species, usage, tier, verdict, with, without, .. }| {
        vec![
            (&species.name).into(),
            (*tier).into(),
            Cell::number(usage.value, whole_percent(usage.value)),
            Cell::share(*usage),
            Cell::number(usage.interval()[0], range(*usage)),
            margin_cell(Measure::Score, with.score),
            without.map_or(Cell::default(), |figures| margin_cell(Measure::Score, figures.score)),
            verdict_word(*verdict).into(),
        ]
    });
    let about = format!(
        "Usage is the share of skilled players' teams that have the monster; an even share is {}. With and Without are the scores of those teams, and of the rest, against them all. It is strong if teams without it score 40% or less, and weak if teams with it do.",
        whole_percent(metagame.even_usage)
    );
    let mut blocks = vec![
        Block::Table(Table::new(
            ["Monster", "Tier", "Usage", "", "Interval", "With", "Without", "Verdict"],
            rows,
        )),
        Block::Aside(about),
    ];
    let played = metagame.usage.iter().filter(|usage| usage.tier != LAST_TIER);
    blocks.extend(phrases::draws_warning(
        played.map(|usage| (format!("Teams with {}", usage.species.name), &usage.with)),
    ));
    blocks
}

/// For that many of a kind.
pub(super) fn noun(kind: Kind, count: usize) -> String {
    let name = if kind == Kind::Species { "monster" } else { kind.name() };
    if count == 1 { name.into() } else { plural(name) }
}

/// By their kind, the species in the last tier and the entries that hardly any team has.
pub(super) fn unused(metagame: &Metagame) -> Vec<(Kind, Vec<&Named>)> {
    let species =
        metagame.usage.iter().rev().filter(|usage| usage.tier == LAST_TIER).map(|usage| &usage.species);
    let entries = [
        (Kind::Move, &metagame.entries.moves),
        (Kind::Ability, &metagame.entries.abilities),
        (Kind::Item, &metagame.entries.items),
    ];
    let entries = entries.map(|(kind, all)| {
        (
            kind,
            all.iter()
                .rev()
                .filter(|share| share.share < UNUSED.min(metagame.even_usage / 10.0))
                .map(|share| &share.entry)
                .collect(),
        )
    });
    [(Kind::Species, species.collect())]
        .into_iter()
        .chain(entries)
        .filter(|(_, entries): &(_, Vec<_>)| !entries.is_empty())
        .collect()
}

fn variety(metagame: &Metagame) -> Vec<Block> {
    let diversity = &metagame.diversity;
    let mut text = format!(
        "The teams are as varied as if {:.1} of the {} monsters were played alike, and two teams have {} of their monsters in common. The best team that a search found scores {} against them.",
        diversity.effective_species,
        diversity.species,
        whole_percent(diversity.overlap),
        phrases::score(metagame.exploitability.plus(0.5)),
    );
    if metagame.exploitability.interval()[0] > ROUGH {
        text += " Players would move on from teams that can be beaten so well, so trust only the clearest of these figures.";
    }
    let facts = |most| {
        let lists = unused(metagame).into_iter().filter_map(|(kind, entries)| {
            Some((
                format!("Unused {}", noun(kind, 2)),
                some_of(entries.iter().map(|entry| entry.name.clone()).collect(), most)?,
            ))
        });
        Some(Vec::from_iter(lists)).filter(|facts| !facts.is_empty()).map(Block::Facts)
    };
    let entries = [
        ("move", &metagame.entries.moves),
        ("ability", &metagame.entries.abilities),
        ("item", &metagame.entries.items),
    ];
    let rows = entries.into_iter().flat_map(|(kind, all)| {
        all.iter().map(move |share| {
            vec![
                (&share.entry.name).into(),
                kind.into(),
                Cell::number(share.share, whole_percent(share.share)),
            ]
        })
    });
    let long = [Block::Command(metagame.best_response.clone())]
        .into_iter()
        .chain(facts(usize::MAX))
        .chain([Block::Table(Table::new(["Entry", "Kind", "Usage"], rows))]);
    vec![Block::Text(text), Block::Brief(facts(BRIEF[0]).into_iter().collect()), Block::Long(long.collect())]
}

/// What a patch note needs.
pub(super) fn shifts(shifts: &[Shift]) -> Vec<Block> {
    let moved = |sign: f64| {
        let mut sure: Vec<_> = shifts
            .iter()
            .filter(|shift| shift.difference.significant && shift.difference.delta.value * sign > 0.0)
            .collect();
        sure.sort_by(|one, other| {
            other.difference.delta.value.abs().total_cmp(&one.difference.delta.value.abs())
        });
        let name = |shift: &&Shift| {
            shift
                .variant
                .as_ref()
                .map_or(shift.species.name.clone(), |variant| format!("{} ({variant})", shift.species.name))
        };
        some_of(sure.iter().map(name).collect(), BRIEF[0])
    };
    let sentences: Vec<_> = [("Rising", moved(1.0)), ("Falling", moved(-1.0))]
        .into_iter()
        .filter_map(|(way, names)| Some(format!("{way}: {}.", names?)))
        .collect();
    // In a large cast most are unused in both versions.
    let is_played = |shift: &&Shift| {
        [shift.old, shift.new].iter().any(|place| place.is_none_or(|place| place.tier != LAST_TIER))
            || shifts.len() <= 30
    };
    let rows = shifts.iter().filter(is_played).map(|Shift { variant, species, difference, old, new }| {
        let [old_usage, new_usage] = [old, new].map(|place| {
            place.map_or(Cell::default(), |place| {
                Cell::number(place.usage.value, whole_percent(place.usage.value))
            })
        });
        let [was, is] = [old, new].map(|place| {
            place.map_or(String::new(), |place| {
                format!("{} {}", place.tier, verdict_word(place.verdict)).trim_end().into()
            })
        });
        vec![
            variant.clone().unwrap_or_default().into(),
            (&species.name).into(),
            change_cell(Measure::Score, *difference),
            Cell::bar(difference.delta, 0.0, 1.0),
            old_usage,
            new_usage,
            was.into(),
            is.into(),
        ]
    });
    vec![
        Block::Heading("Usage in the metagame".into()),
        Block::Text(if sentences.is_empty() {
            "No monster's usage moves beyond chance.".into()
        } else {
            sentences.join(" ")
        }),
        Block::Table(Table::new(["Variant", "Monster", "Change", "", "Old", "New", "Was", "Is"], rows)),
    ]
}
