//! Two teams and the conditions they meet under; and how a battle's index gives its seats and dice.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use tiltyard_battle::engine::{
    Battle, Chooser, DICE_VERSION, Halt, Limit, Lineup, Observer, Opening, Outcome, Seed,
};
use tiltyard_battle::{Seating, TeamId};
use tiltyard_game::ir::campaign::Campaign;
use tiltyard_game::ir::lists::PriorityList;
use tiltyard_game::ir::{FieldId, Game, Team};
use tiltyard_game::vocabulary::{StartSide, Word};
use tiltyard_player::expert::EXPERT_VERSION;
use tiltyard_player::{Ai, Level, POLICY_VERSION};

use crate::players::lists::{as_spelt, find_list};
use crate::teams::{NamedTeam, TeamSource, TeamSpec};
use crate::{Error, Omission, Overrun, Version};

/// A match-up as it is asked for.
#[derive(Clone, Debug)]
pub struct MatchupSpec {
    pub teams: [TeamSpec; 2],
    /// By team.
    pub ai: [Ai; 2],
    pub fields: Vec<String>,
    pub seed: i64,
    pub one_way: bool,
    /// Of every monster but an enemy, in place of its own.
    pub level: Option<i32>,
}

impl Default for MatchupSpec {
    fn default() -> Self {
        Self {
            teams: Default::default(),
            ai: Default::default(),
            fields: Vec::new(),
            seed: 1,
            one_way: false,
            level: None,
        }
    }
}

/// The seed of a part of a study that has dice of its own. It is short, to be typed again.
pub(crate) fn own_seed(seed: i64, part: &str) -> i64 {
    Seed::new(seed).named(part).short().into()
}

/// All that a figure depends on, besides the setup.
#[derive(Clone, Debug, Serialize)]
pub struct Conditions {
    /// Two, or none in a study of many.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "TeamSpec::serialize_texts")]
    pub teams: Vec<TeamSpec>,
    pub ai: [Ai; 2],
    /// Whether team A is a party, and team B its enemies or its campaign.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_party: bool,
    /// By team, the priority lists that it follows before its AI.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub lists: BTreeMap<String, Vec<String>>,
    pub seed: i64,
    pub fields: Vec<String>,
    pub one_way: bool,
    pub dice_version: u32,
    pub policy_version: u32,
    /// If a learned player plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expert_version: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<i32>,
    /// As it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ruleset: Option<String>,
    /// Likewise. They are besides the rule set's own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ban: Vec<String>,
    /// Edits of the setup.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<Omission>,
}

impl Conditions {
    /// The rule set and the bans, if there are any, each after the name of its option.
    pub fn legality(&self) -> impl Iterator<Item = (&'static str, String)> {
        let ban = (!self.ban.is_empty()).then(|| ("ban", self.ban.join(",")));
        self.ruleset.clone().map(|id| ("ruleset", id)).into_iter().chain(ban)
    }

    /// The same, as phrases.
    pub fn legality_in_words(&self) -> impl Iterator<Item = String> {
        let ban = (!self.ban.is_empty()).then(|| format!("banning {}", self.ban.join(", ")));
        self.ruleset.as_ref().map(|id| format!("rule set {id}")).into_iter().chain(ban)
    }

    /// Who follows which priority lists, as phrases.
    pub fn lists_in_words(&self) -> impl Iterator<Item = String> {
        self.lists.iter().map(|(team, lists)| format!("{team} following {}", lists.join(" and ")))
    }

    /// The teams' texts, with `between` between them.
    pub fn teams_text(&self, between: &str) -> String {
        self.teams.iter().map(TeamSpec::to_string).collect::<Vec<_>>().join(between)
    }
}

#[derive(Clone, Debug)]
pub struct Matchup<'g> {
    pub version: &'g Version,
    pub game: &'g Game,
    pub teams: [NamedTeam<'g>; 2],
    pub ai: [Ai; 2],
    pub fields: Vec<(FieldId, StartSide)>,
    pub seed: i64,
    pub one_way: bool,
    pub level: Option<i32>,
}

impl<'g> Matchup<'g> {
    pub fn new(version: &'g Version, spec: &MatchupSpec) -> Result<Self, Error> {
        let conditions = Self::without_teams(version, spec)?;
        let a = match &spec.teams {
            // A campaign that is named alone is run by its own party.
            [a @ TeamSpec::Campaign(name), b] if a == b => {
                Cow::Owned(TeamSpec::Saved(version.campaign(name)?.party.clone()))
            }
            [a, _] => Cow::Borrowed(a),
        };
        Ok(conditions
            .between(NamedTeam::find(version, &a)?, NamedTeam::find_opponent(version, &spec.teams[1])?))
    }

    /// Only the conditions, for [`between`](Self::between) to give teams to.
    pub fn without_teams(version: &'g Version, spec: &MatchupSpec) -> Result<Self, Error> {
        let (game, mut fields) = (version.game()?, Vec::new());
        for id in &spec.fields {
            let field = find_placed_field(game, id)?;
            if !fields.contains(&field) {
                fields.push(field);
            }
        }
        let (&MatchupSpec { seed, one_way, level, .. }, levels) = (spec, &game.team_rules.levels);
        if let Some(level) = level.filter(|level| !levels.contains(level)) {
            return Err(Error::LevelOutOfRange { level, allowed: levels.clone() });
        }
        let teams = [TeamSource::Random; 2].map(TeamSource::unnamed);
        let ai = [as_spelt(game, &spec.ai[0])?, as_spelt(game, &spec.ai[1])?];
        Ok(Self { version, game, teams, ai, fields, seed, one_way, level })
    }

    /// Other teams under the same conditions. A party keeps the first side, and one AI for both teams is the party's:
    /// the enemies are part of the game, and must not play better as the party does.
    pub fn between<'a>(&self, a: NamedTeam<'a>, b: NamedTeam<'a>) -> Matchup<'a>
    where
        'g: 'a,
    {
        let mut matchup = Matchup { teams: [a, b], ..self.clone() };
        if matchup.has_party() {
            matchup.one_way = true;
            if self.ai[0] == self.ai[1] && self.ai[1] != Level::FirstUsable {
                matchup.ai[1] = Level::Easy.into();
            }
        }
        matchup
    }

    /// With these teams in every battle, under the names of its own, so that a rematch keeps teams that were drawn.
    pub fn fielding<'a>(&self, fielded: &'a [Cow<Team>; 2]) -> Matchup<'a>
    where
        'g: 'a,
    {
        let [a, b] = [0, 1].map(|at| match &self.teams[at] {
            campaign @ NamedTeam { source: TeamSource::Campaign(_), .. } => campaign.clone(),
            team => NamedTeam { spec: team.spec.clone(), source: TeamSource::Fixed(&fielded[at]) },
        });
        self.between(a, b)
    }

    pub(crate) fn with_party_played_by(&self, ai: Ai) -> Self {
        let [a, b] = self.teams.clone();
        Self { ai: [ai.clone(), ai], ..self.clone() }.between(a, b)
    }

    pub fn campaign(&self) -> Option<&'g Campaign> {
        if let TeamSource::Campaign(campaign) = self.teams[1].source { Some(campaign) } else { None }
    }

    /// Whether team B is an enemy's team or a campaign.
    pub fn has_party(&self) -> bool {
        self.campaign().is_some() || self.teams[1].source.fixed().is_some_and(|team| team.encounter.is_some())
    }

    /// The same conditions in another version, without teams.
    pub(crate) fn in_version<'v>(&self, version: &'v Version) -> Result<Matchup<'v>, Error> {
        let Self { seed, one_way, level, .. } = *self;
        Matchup::without_teams(
            version,
            &MatchupSpec {
                teams: Default::default(),
                ai: self.ai.clone(),
                fields: self.field_texts(),
                seed,
                one_way,
                level,
            },
        )
    }

    /// As `--fields` takes them.
    fn field_texts(&self) -> Vec<String> {
        let texts = self.fields.iter().map(|&(field, side)| {
            match (&self.game.texts[self.game.fields[field].passive.label.id], side) {
                (id, StartSide::Both) => id.into(),
                (id, side) => format!("{id}:{}", side.text()),
            }
        });
        texts.collect()
    }

    pub fn with_seed(&self, seed: i64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// With a seed derived from its own and from the name of a part of the study.
    pub(crate) fn reseeded(&self, part: &str) -> Self {
        self.with_seed(own_seed(self.seed, part))
    }

    pub fn conditions(&self) -> Conditions {
        Conditions {
            teams: self.teams.iter().filter_map(|team| team.spec.clone()).collect(),
            ai: self.ai.clone(),
            has_party: self.has_party(),
            lists: self.lists_by_team(),
            seed: self.seed,
            fields: self.field_texts(),
            one_way: self.one_way,
            dice_version: DICE_VERSION,
            policy_version: POLICY_VERSION,
            expert_version: self.expert_version(),
            level: self.level,
            ruleset: self.version.input.legality.ruleset.clone(),
            ban: self.version.input.legality.bans.clone(),
            left_out: self
                .version
                .omissions(self.teams[0].source.fixed().zip(self.teams[1].source.fixed()).map(Into::into)),
            set: self.version.edits.iter().map(ToString::to_string).collect(),
        }
    }

    /// If a learned player plays, or may take over from a priority list.
    pub(crate) fn expert_version(&self) -> Option<u32> {
        let falls_back = |list: &PriorityList| list.otherwise == Some(Level::Expert);
        let plays = |(ai, team): (&Ai, &NamedTeam)| {
            team.source.lists().into_iter().any(|list| falls_back(&self.game.lists[list]))
                || match ai {
                    Ai::Level(level) => *level == Level::Expert,
                    Ai::List(name) => {
                        find_list(self.game, name).is_ok_and(|list| falls_back(&self.game.lists[list]))
                    }
                    Ai::File(_) => true,
                    Ai::Agent(_) => false,
                }
        };
        self.ai.iter().zip(&self.teams).any(plays).then_some(EXPERT_VERSION)
    }

    /// Its conditions, if a command can ask for its teams.
    pub(crate) fn conditions_if_named(&self) -> Option<Conditions> {
        Some(self.conditions()).filter(|conditions| conditions.teams.len() == 2)
    }

    /// Its conditions without its teams, for a study of many.
    pub fn shared_conditions(&self) -> Conditions {
        Conditions { teams: Vec::new(), lists: self.version.lists_by_team(self.game), ..self.conditions() }
    }

    /// The battles that share dice and random teams: two, or one under `one_way`.
    pub(crate) fn sample_size(&self) -> u64 {
        if self.one_way { 1 } else { 2 }
    }

    #[inline]
    pub fn seating(&self, battle: u64) -> Seating {
        Seating::of_battle(battle, self.one_way)
    }

    /// The team that a battle is fought with.
    pub fn team(&self, which: TeamId, battle: u64) -> Cow<'g, Team> {
        let mut team = self.teams[which as usize].source.draw(
            self.game,
            self.level.unwrap_or(self.game.team_rules.level),
            self.sample_seed(battle).child(1),
            which,
        );
        match self.level {
            Some(level) if !self.has_party() => {
                team.to_mut().members.iter_mut().for_each(|member| member.level = level)
            }
            Some(level) if which == TeamId::A => {
                team.to_mut().members.iter_mut().for_each(|member| member.grow_to(self.game, level))
            }
            _ => {}
        }
        team
    }

    /// By team.
    pub fn lineups(&self, battle: u64) -> [Lineup<'g>; 2] {
        let a = self.team(TeamId::A, battle);
        let b = match self.campaign() {
            Some(campaign) => Lineup::of_campaign(self.game, campaign, &a),
            None => Lineup::new(self.game, &self.team(TeamId::B, battle)),
        };
        [Lineup::new(self.game, &a), b]
    }

    #[inline]
    pub fn opening<'a>(&'a self, battle: u64, [a, b]: &'a [Lineup<'g>; 2]) -> Opening<'a, 'g> {
        let lineups = if self.seating(battle).first == TeamId::A { [a, b] } else { [b, a] };
        Opening { lineups, fields: &self.fields, seed: self.sample_seed(battle).child(0) }
    }

    /// Fights one battle. `None` if its chooser refused to go on.
    #[inline]
    pub fn fight<C: Chooser, O: Observer>(
        &self,
        battle: &mut Battle<'g, C, O>,
        index: u64,
        lineups: &[Lineup<'g>; 2],
    ) -> Result<Option<Outcome>, Error> {
        match battle.run(self.opening(index, lineups)) {
            Err(Halt::OverBudget(limit)) => Err(self.overrun(battle, index, limit)),
            outcome => Ok(outcome.ok()),
        }
    }

    #[cold]
    pub(crate) fn overrun<C: Chooser, O: Observer>(
        &self,
        battle: &Battle<'g, C, O>,
        index: u64,
        limit: Limit,
    ) -> Error {
        Error::Overrun(Box::new(Overrun {
            compiled: Arc::clone(&self.version.compiled),
            conditions: self.conditions_if_named(),
            battle: index,
            turn: battle.state().turn,
            limit,
            trail: battle.backtrace().to_vec(),
        }))
    }

    #[inline]
    fn sample_seed(&self, battle: u64) -> Seed {
        Seed::new(self.seed).child(if self.one_way { battle } else { battle / 2 })
    }
}

/// `spikes`, or for one side `spikes:side2`.
fn find_placed_field(game: &Game, wanted: &str) -> Result<(FieldId, StartSide), Error> {
    let placed = wanted.rsplit_once(':').and_then(|(id, side)| Some((id, StartSide::find(side)?)));
    match (find_field(game, wanted), placed) {
        (Err(_), Some((id, side))) => Ok((find_field(game, id)?, side)),
        (found, _) => Ok((found?, StartSide::Both)),
    }
}

fn find_field(game: &Game, wanted: &str) -> Result<FieldId, Error> {
    let id = |field: FieldId| &game.texts[game.fields[field].passive.label.id];
    let exact = game.fields.ids().find(|&field| id(field) == wanted);
    exact
        .or_else(|| game.fields.ids().find(|&field| id(field).to_lowercase() == wanted.to_lowercase()))
        .ok_or_else(|| {
            Error::unknown("field", wanted, "the fields are", &game.fields.ids().map(id).collect::<Vec<_>>())
        })
}
