//! Fights a match-up's samples one after another, in the same buffers.

use std::ops::Range;

use tiltyard_battle::TeamId;
use tiltyard_battle::engine::{Battle, Ending, Lineup};
use tiltyard_game::ir::Team;
use tiltyard_player::{Player, Policies};

use crate::record::{BattleRow, Recorder};
use crate::statistics::Sample;
use crate::tally::half_points;
use crate::teams::TeamSource;
use crate::{Error, Matchup, Runner};

pub(super) struct Sampler<'a, 'g> {
    matchup: &'a Matchup<'g>,
    pub battle: Battle<'g, Policies<'a>, Recorder>,
    /// By team.
    pub lineups: [Lineup<'g>; 2],
    /// The battle that they were drawn for.
    drawn_for: u64,
}

impl<'a, 'g> Sampler<'a, 'g> {
    pub fn new(runner: &'a Runner, matchup: &'a Matchup<'g>, first_battle: u64) -> Result<Self, Error> {
        Ok(Self::with_players(runner, matchup, runner.players(matchup)?, first_battle))
    }

    /// `players` are by team, in place of the match-up's AIs.
    pub fn with_players(
        runner: &'a Runner,
        matchup: &'a Matchup<'g>,
        players: [Player; 2],
        first_battle: u64,
    ) -> Self {
        let battle = Battle::new(matchup.game, runner.policies_of(players), Recorder::default());
        Self { matchup, battle, lineups: matchup.lineups(first_battle), drawn_for: first_battle }
    }

    pub fn sample(&mut self, battles: Range<u64>) -> Result<Sample, Error> {
        self.draw(battles.start);
        self.fight(battles, &mut |_, _| {})
    }

    /// Draws the teams that are drawn for each sample.
    pub fn draw(&mut self, battle: u64) {
        let (matchup, is_new) = (self.matchup, std::mem::replace(&mut self.drawn_for, battle) != battle);
        let is_drawn = |team: TeamId| {
            is_new
                && !matches!(
                    matchup.teams[team as usize].source,
                    TeamSource::Fixed(_) | TeamSource::Campaign(_)
                )
        };
        if is_drawn(TeamId::A) {
            self.field(&matchup.team(TeamId::A, battle));
        }
        if is_drawn(TeamId::B) {
            self.lineups[1] = Lineup::new(matchup.game, &matchup.team(TeamId::B, battle));
        }
    }

    /// In place of team A.
    pub fn field(&mut self, team: &Team) {
        self.lineups[0] = Lineup::new(self.matchup.game, team);
        if let Some(campaign) = self.matchup.campaign() {
            self.lineups[1] = Lineup::of_campaign(self.matchup.game, campaign, team);
        }
    }

    /// With the lineups as they are. `each` sees every battle as it ended.
    pub fn fight(
        &mut self,
        battles: Range<u64>,
        each: &mut dyn FnMut(&Self, BattleRow),
    ) -> Result<Sample, Error> {
        let (matchup, mut sample) = (self.matchup, Sample::default());
        for index in battles {
            self.battle.chooser.seat(matchup.seating(index));
            self.battle.observer.reset(self.lineups.iter().map(|lineup| lineup.members().len()).sum());
            let Some(outcome) = matchup.fight(&mut self.battle, index, &self.lineups)? else { continue };
            let (seating, (state, recorder)) = (matchup.seating(index), self.battle.state_and_observer());
            if state.run().is_none() {
                recorder.credit_summoners(state);
            }
            let winner = if let Ending::Won(side) = outcome.ending { Some(seating.team(side)) } else { None };
            let [own, theirs] = TeamId::BOTH.map(|team| {
                let units = || state.members(seating.side(team));
                units().map(|unit| state[unit].hp_fraction()).sum::<f64>() / units().count() as f64
            });
            let row = BattleRow {
                battle: index,
                first: seating.first,
                winner,
                ending: outcome.ending,
                turns: outcome.turns,
                encounter: state.run().map(|run| run.step + 1),
            };
            sample = sample.plus(Sample {
                battles: 1,
                half_points: half_points(TeamId::A, winner) as i64,
                first_half_points: half_points(seating.first, winner) as i64,
                draws: winner.is_none().into(),
                stalls: row.is_stall().into(),
                turns: outcome.turns.into(),
                lead: (1000.0 * (own - theirs)) as i64,
            });
            each(self, row);
        }
        Ok(sample)
    }
}

/// Cuts a range into pieces of `size`; the last may be shorter.
pub(super) fn split(range: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    range.clone().step_by(size as usize).map(move |start| start..start.saturating_add(size).min(range.end))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use tiltyard_compile::Input;
    use tiltyard_player::expert::Expert;
    use tiltyard_syntax::source::{Content, with_slashes};

    use super::*;
    use crate::teams::TeamSpec;
    use crate::{MatchupSpec, Version};

    #[allow(clippy::disallowed_methods, reason = "the shipped games are the test's data")]
    fn shipped(game: &str) -> Input {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../setups").join(game);
        let paths = ignore::Walk::new(&folder).map(|entry| entry.unwrap().into_path());
        let files = paths.filter(|path| path.is_file()).map(|path| {
            let name = with_slashes(&path.strip_prefix(&folder).unwrap().to_string_lossy());
            (name, Content::decode(&std::fs::read(&path).unwrap()))
        });
        Input::of(files.collect(), None)
    }

    #[test]
    fn following_a_list_allocates_nothing() {
        let version = Version::new(shipped("clockspire"), &[]).unwrap();
        let teams = ["Wardens", "Saboteurs"].map(TeamSpec::named);
        let ai = tiltyard_player::Ai::pair("Careful,Rampage").unwrap();
        let matchup = Matchup::new(&version, &MatchupSpec { teams, ai, ..MatchupSpec::default() }).unwrap();
        let runner = Runner::new(Some(1), &()).unwrap();
        let mut sampler = Sampler::new(&runner, &matchup, 0).unwrap();
        let mut allocations =
            || allocation_counter::measure(|| _ = sampler.sample(0..20).unwrap()).count_total;
        assert!(allocations() > 0, "the first battles fill the buffers");
        assert_eq!(allocations(), 0);
    }

    /// In each turn system. A search grows trees, so it is left out.
    #[test]
    fn a_warmed_up_battle_allocates_nothing() {
        for game in ["lanternfen", "clockspire", "bricabrac", "bbp", "tidewrack"] {
            let input = shipped(game);
            let version = Version::new(input, &[]).unwrap();
            let teams = [0, 1].map(|at| TeamSpec::Saved(version.saved_teams()[at].stem.clone()));
            let expert = Player::Expert(Expert::untrained(version.game().unwrap()).into());
            let pairs = [
                [Player::Easy, Player::FirstUsable],
                [Player::Normal, Player::Hard],
                [expert.clone(), expert],
            ];
            for (at, players) in pairs.into_iter().enumerate() {
                let spec = MatchupSpec { teams: teams.clone(), ..MatchupSpec::default() };
                let matchup = Matchup::new(&version, &spec).unwrap();
                let runner = Runner::new(Some(1), &()).unwrap();
                let mut sampler = Sampler::with_players(&runner, &matchup, players, 0);
                let mut allocations =
                    || allocation_counter::measure(|| _ = sampler.sample(0..20).unwrap()).count_total;
                assert!(allocations() > 0, "the first battles fill the buffers");
                assert_eq!(allocations(), 0, "{game}, pair {at}");
            }
        }
    }
}
