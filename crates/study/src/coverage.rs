//! Which entries, triggers, branches of formulas and rules of priority lists ever ran.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use serde::Serialize;
use tiltyard_battle::TeamId;
use tiltyard_battle::engine::{
    Battle, Cause, Choice, Chooser, Lineup, Note, Prompt, Refused, Side, State, Stream, Trace, UnitId,
    Watcher, Wording,
};
use tiltyard_game::ir::{AbilityId, Game, Id, ItemId, Mechanism, MechanismKind, MoveId, Tracing};
use tiltyard_game::vocabulary::Kind;
use tiltyard_player::{Ai, Level, Policies};
use tiltyard_syntax::source::{Sources, Span};

use crate::shards::Summed;
use crate::teams::TeamSource;
use crate::{Conditions, Error, Matchup, MatchupSpec, Runner, Version};

pub const USUAL_COUNT: u64 = 2000;

#[derive(Debug, Serialize)]
pub struct Coverage {
    pub conditions: Conditions,
    pub battles: u64,
    /// Whether `easy` played a quarter of those among random teams, as it makes the mistakes that other levels avoid.
    pub partly_easy: bool,
    /// Among saved teams, and as many among random ones.
    #[serde(skip)]
    pub battles_each: u64,
    pub totals: BTreeMap<MechanismKind, Total>,
    /// In the order of their places.
    pub mechanisms: Vec<Covered>,
    /// The priority lists that no team and no AI of these battles has. Their rules are not among the mechanisms.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unfollowed_lists: Vec<String>,
    /// What the spans point into. It is a whole setup's texts, so it is let go once the study is written up.
    #[serde(skip)]
    pub sources: Sources,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Total {
    pub all: usize,
    pub ran: usize,
    pub ran_in_saved_teams: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct Covered {
    pub kind: MechanismKind,
    pub path: String,
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub runs: u64,
    /// Those among saved teams, where they fought apart from random ones.
    pub runs_in_saved_teams: Option<u64>,
    /// Whether it is an entry that no team may be drawn with.
    #[serde(skip)]
    pub is_banned: bool,
    #[serde(skip)]
    pub span: Span,
}

/// Who fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    /// The two teams that were asked for.
    Given,
    /// The saved teams, and as often random ones.
    All,
    /// The same, with the `easy` AI in a quarter of the random teams' battles.
    AllPartlyEasy,
}

impl Coverage {
    pub fn measure(
        runner: &Runner,
        version: &Version,
        spec: &MatchupSpec,
        among: Among,
        count: u64,
    ) -> Result<Self, Error> {
        let (has_teams, partly_easy) = (among == Among::Given, among == Among::AllPartlyEasy);
        let traced = version.traced(Tracing::Branches);
        let matchup = Matchup::new(&traced, spec)?;
        let saved: Vec<_> =
            traced.valid_teams().filter(|_| !has_teams).map(|(_, team)| TeamSource::Fixed(team)).collect();
        let battles = count.saturating_mul(1 + u64::from(!saved.is_empty()));
        runner.begin("covering", battles);
        let run = |matchup: &Matchup, partly_easy| {
            runner.fold_kept(
                Summed::Coverage(partly_easy),
                std::slice::from_ref(matchup),
                0..count,
                |battles| runs(runner, matchup, battles, partly_easy),
                |earlier: &mut Vec<u64>, later| {
                    earlier.iter_mut().zip(later).for_each(|(own, more)| *own += more);
                },
            )
        };
        let among_saved =
            matchup.between(TeamSource::OneOf(&saved).unnamed(), TeamSource::OneOf(&saved).unnamed());
        let (of_teams, of_saved) =
            (run(&matchup, partly_easy)?, (!saved.is_empty()).then(|| run(&among_saved, false)).transpose()?);

        let (mut of_saved, mut followed): (_, HashSet<_>) =
            (of_saved, matchup.lists().chain(among_saved.lists()).collect());
        let mut battles = battles;
        for teams in traced.adventures().into_iter().filter(|_| !has_teams) {
            // Training a player for each would take longer than all the rest.
            let ai = if spec.ai[0] == Level::Expert { Ai::both(Level::Hard) } else { spec.ai.clone() };
            let adventure = Matchup::new(&traced, &MatchupSpec { teams, ai, ..spec.clone() })?;
            let (more, all) =
                (run(&adventure, partly_easy)?, of_saved.get_or_insert_with(|| vec![0; of_teams.len()]));
            all.iter_mut().zip(more).for_each(|(own, more)| *own += more);
            followed.extend(adventure.lists());
            battles = battles.saturating_add(count);
        }
        let (sources, roots) = (&traced.compiled.sources, tiltyard_compile::edit::roots(&traced.input));
        let banned = banned_spans(matchup.game);

        let unfollowed = matchup.game.lists.entries().filter(|(id, _)| !followed.contains(id));
        let unfollowed: Vec<_> = unfollowed.map(|(_, list)| list).collect();
        let left_out: HashSet<_> =
            unfollowed.iter().flat_map(|list| &list.rules).map(|rule| rule.span.file).collect();
        let mut runs_of_each = of_teams.iter().enumerate();
        let (mut mechanisms, mut totals) = (Vec::new(), BTreeMap::<_, Total>::new());
        for in_file in matchup.game.mechanisms.chunk_by(|one, other| one.span.file == other.span.file) {
            let file = &sources[in_file[0].span.file];
            let root = roots.iter().find(|root| file.name[traced.input.prefix.len()..] == *root.file);
            let parsed = root.and_then(|root| Some((root, root.parse()?)));
            for (&Mechanism { kind, span, .. }, (at, runs)) in in_file.iter().zip(&mut runs_of_each) {
                if left_out.contains(&span.file) {
                    continue;
                }
                let runs_in_saved_teams = of_saved.as_ref().map(|runs| runs[at]);
                let runs = runs + runs_in_saved_teams.unwrap_or(0);
                let total = totals.entry(kind).or_default();
                (total.all, total.ran) = (total.all + 1, total.ran + usize::from(runs > 0));
                total.ran_in_saved_teams = runs_in_saved_teams
                    .map(|runs| total.ran_in_saved_teams.unwrap_or(0) + usize::from(runs > 0));
                let mut path = parsed.as_ref().map_or(String::new(), |(root, tree)| {
                    tiltyard_compile::edit::path_at(root, tree, span.start)
                });
                // An entry's span is its `id`, and a trigger's its `on`.
                path.truncate(
                    path.rfind('.')
                        .filter(|_| !matches!(kind, MechanismKind::Branch | MechanismKind::Rule))
                        .unwrap_or(path.len()),
                );
                let (at, file) = (file.position(span.start), file.name.clone());
                mechanisms.push(Covered {
                    kind,
                    path,
                    file,
                    line: at.line,
                    column: at.column,
                    runs,
                    runs_in_saved_teams,
                    is_banned: banned.contains(&span),
                    span,
                });
            }
        }
        let conditions = if has_teams { matchup.conditions() } else { matchup.shared_conditions() };
        Ok(Self {
            conditions,
            battles,
            partly_easy,
            battles_each: count,
            totals,
            mechanisms,
            unfollowed_lists: unfollowed.iter().map(|list| list.name.clone()).collect(),
            sources: sources.clone(),
        })
    }

    /// Those that pass a test, without the ones inside another that does.
    pub fn outermost(&self, test: impl Fn(&Covered) -> bool) -> Vec<&Covered> {
        let passing = || self.mechanisms.iter().filter(|mechanism| test(mechanism));
        let holders: HashSet<_> = passing()
            .filter(|mechanism| mechanism.kind != MechanismKind::Branch)
            .map(|mechanism| &*mechanism.path)
            .collect();
        let mut last_branch = None::<Span>;
        let is_outermost = |mechanism: &&Covered| {
            let in_branch = last_branch
                .is_some_and(|last| last.file == mechanism.span.file && mechanism.span.end <= last.end);
            if mechanism.kind == MechanismKind::Branch && !in_branch {
                last_branch = Some(mechanism.span);
            }
            !in_branch
                && !mechanism.path.match_indices('.').any(|(at, _)| holders.contains(&mechanism.path[..at]))
        };
        passing().filter(is_outermost).collect()
    }
}

/// The ids of the banned moves, abilities and items.
fn banned_spans(game: &Game) -> HashSet<Span> {
    let spans = game.allowed.bans.keys().filter_map(|&(kind, at)| match kind {
        Kind::Move => game.moves[MoveId::new(at)].span,
        Kind::Ability => Some(game.abilities[AbilityId::new(at)].span),
        Kind::Item => Some(game.items[ItemId::new(at)].span),
        _ => None,
    });
    spans.collect()
}

/// How often each of the game's mechanisms ran.
fn runs(
    runner: &Runner,
    matchup: &Matchup,
    battles: Range<u64>,
    partly_easy: bool,
) -> Result<Vec<u64>, Error> {
    let trace = &Trace::default();
    let by_easy = Matchup { ai: Ai::both(Level::Easy), ..matchup.clone() };
    let mut choosers =
        [runner.policies(matchup)?, runner.policies(&by_easy)?].map(|policies| Untraced(policies, trace));
    let mut watcher = Marker(trace);
    for index in runner.samples(battles, 1).flatten() {
        let chooser = &mut choosers[usize::from(partly_easy && index % 8 >= 6)];
        chooser.0.seat(matchup.seating(index));
        let lineups = match matchup.campaign() {
            Some(_) => matchup.lineups(index),
            None => {
                TeamId::BOTH.map(|team| Lineup::traced(matchup.game, &matchup.team(team, index), Some(trace)))
            }
        };
        let mut battle = Battle::watched(matchup.game, chooser, &mut watcher).traced(trace);
        matchup.fight(&mut battle, index, &lineups)?;
    }
    let readings = trace.take();
    let runs = matchup.game.mechanisms.iter().map(|mechanism| {
        let (span, result) = mechanism.guard.unwrap_or((mechanism.span, true));
        readings.get(&span).map_or(0, |readings| readings.counts[usize::from(result)])
    });
    Ok(runs.collect())
}

/// Records in the trace the entries that come into play and the triggers that fire.
struct Marker<'t>(&'t Trace);

impl Watcher for Marker<'_> {
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, _: Option<Wording<'g>>) {
        let spans = match note {
            Note::Used { def, .. } => {
                let part = |at| def.parts.get(at).and_then(|&id| state.game.moves[id].span);
                [def.span, part(0), part(1)]
            }
            Note::Entered { unit } => [
                state[unit].ability,
                state[unit].item,
                state[unit].attachment().map(|status| &status.passive),
            ]
            .map(|held| held.map(|passive| passive.span)),
            Note::StatusApplied { status, .. } | Note::Granted { status, .. } => {
                [Some(status.passive.span), None, None]
            }
            Note::FieldSet { field, .. } => [Some(field.passive.span), None, None],
            Note::SpecialHit { hit_type, .. } => [Some(hit_type.span), None, None],
            _ => return,
        };
        spans.into_iter().flatten().for_each(|span| self.0.record(span, 1.0));
    }

    fn enter(&mut self, cause: Cause) {
        cause.event.and(cause.span).into_iter().for_each(|span| self.0.record(span, 1.0));
    }
}

/// An AI whose estimates are kept out of the trace.
struct Untraced<'t>(Policies<'t>, &'t Trace);

impl Untraced<'_> {
    /// Records the rule of a priority list that makes the choice.
    fn choose<T>(&mut self, choose: impl FnOnce(&mut Policies) -> T) -> T {
        let choice = self.1.paused(|| choose(&mut self.0));
        self.0.take_fired_rule().into_iter().for_each(|span| self.1.record(span, 1.0));
        choice
    }
}

impl Chooser for Untraced<'_> {
    fn begin_battle(&mut self) {
        self.0.begin_battle();
    }

    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        self.choose(|policies| policies.act(state, prompt, dice))
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused> {
        self.choose(|policies| policies.replace(state, side, candidates, dice))
    }
}
