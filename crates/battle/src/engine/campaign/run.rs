//! A run through a campaign: from each encounter that the party wins to the next.

use tiltyard_game::ir::campaign::{Campaign, Interlude, Step};
use tiltyard_game::ir::{Game, Team};

use crate::engine::{Battle, Chooser, Ending, Lineup, Note, Observer, Opening, Seed, Side, State};

/// All that a run may meet, with its stats worked out.
#[derive(Clone, Debug)]
pub(crate) struct Route<'g> {
    pub campaign: &'g Campaign,
    /// As the campaign's teams.
    enemies: Vec<Lineup<'g>>,
    /// The party at each of its levels, from the first step at which it has that level.
    parties: Vec<(usize, Lineup<'g>)>,
}

impl<'g> Route<'g> {
    pub fn new(game: &'g Game, campaign: &'g Campaign, party: &Team) -> Self {
        let (mut party, highest) = (party.clone(), *game.team_rules.levels.end());
        let mut parties = vec![(0, Lineup::new(game, &party))];
        for (interlude, step) in campaign.interludes().zip(1..) {
            if interlude.levels > 0 && party.members.iter().any(|member| member.level < highest) {
                for member in &mut party.members {
                    member.grow_to(game, member.level.saturating_add(interlude.levels).min(highest));
                }
                parties.push((step, Lineup::new(game, &party)));
            }
        }
        let enemies = campaign.teams.iter().map(|(_, team)| Lineup::new(game, team)).collect();
        Self { campaign, enemies, parties }
    }

    pub(super) fn party_at(&self, step: usize) -> &Lineup<'g> {
        &self.parties[self.parties.partition_point(|&(from, _)| from <= step) - 1].1
    }
}

/// Where a run has got to.
#[derive(Clone, Copy, Debug)]
pub struct Run<'g> {
    pub campaign: &'g Campaign,
    /// From 0. Between two encounters it is the next.
    pub step: usize,
    /// The place of the enemies among the campaign's teams. `None` between two encounters.
    pub team: Option<usize>,
    /// The turns of the encounters before.
    turns: u32,
}

/// What a step has dice of its own for.
#[derive(Clone, Copy)]
enum Part {
    Fight,
    Camp,
    Table,
}

impl<'g> Run<'g> {
    pub fn def(&self) -> &'g Step {
        &self.campaign.steps[self.step]
    }

    /// What comes before its step.
    pub fn interlude(&self) -> Option<&'g Interlude> {
        Some(&self.campaign.steps[self.step.checked_sub(1)?].after)
    }

    fn seed_for(&self, part: Part, seed: Seed) -> Seed {
        seed.child(self.step as u64).child(part as u64)
    }

    /// The seed of what is under way, given the run's.
    pub(crate) fn seed(&self, seed: Seed) -> Seed {
        self.seed_for(if self.team.is_some() { Part::Fight } else { Part::Camp }, seed)
    }

    fn draw_team(&self, seed: Seed) -> usize {
        let (table, mut left) = (&self.def().table, self.seed_for(Part::Table, seed).stream(0).unit());
        let passed = table.iter().take_while(|&&(_, chance)| {
            left -= chance;
            left >= 0.0
        });
        table[passed.count().min(table.len() - 1)].0
    }
}

impl<'g> State<'g> {
    /// `None` outside a campaign.
    #[inline]
    pub fn run(&self) -> Option<Run<'g>> {
        self.run
    }

    #[inline]
    pub fn is_in_camp(&self) -> bool {
        self.run.is_some_and(|run| run.team.is_none())
    }

    /// The turns begun so far, in all of a run's encounters.
    #[inline]
    pub fn turns_in_all(&self) -> u32 {
        self.run.map_or(0, |run| run.turns).saturating_add(self.turn)
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    /// As `start`, but a run begins at a later step, with a fresh party and all the rewards so far.
    #[inline(never)]
    pub fn start_at(&mut self, opening: Opening<'_, 'g>, step: usize) {
        let Some(route) = opening.lineups[1].route() else { return self.start(opening) };
        let run = Run { campaign: route.campaign, step, team: None, turns: 0 };
        self.state.seat_first(route.party_at(step));
        for interlude in route.campaign.interludes().take(step) {
            self.state.reward(route, interlude);
        }
        self.carried.statuses.clear();
        self.enter(opening, route, run);
    }

    /// To be called with the ending that `play_turn` gives. It is `None` if a run has gone on to its next encounter.
    /// A run that the party does not clear is won by the second side.
    #[inline]
    pub fn go_on(&mut self, opening: Opening<'_, 'g>, ending: Ending) -> Option<Ending> {
        match self.state.run.zip(opening.lineups[1].route()) {
            Some((run, route)) => self.end_encounter(opening, route, run, ending),
            None => Some(ending),
        }
    }

    #[inline(never)]
    fn end_encounter(
        &mut self,
        opening: Opening<'_, 'g>,
        route: &Route<'g>,
        run: Run<'g>,
        ending: Ending,
    ) -> Option<Ending> {
        self.note(Note::EncounterEnd { ending });
        if ending != Ending::Won(Side::First) {
            return Some(Ending::Won(Side::Second));
        }
        if run.step + 1 == run.campaign.steps.len() {
            return Some(ending);
        }
        let (interlude, turns) = (&run.def().after, self.state.turns_in_all());
        let next = Run { step: run.step + 1, team: None, turns, ..run };
        let party = route.party_at(next.step);
        self.carry_over(party, &run.campaign.carry);
        self.state.reward(route, interlude);
        interlude.rest.iter().for_each(|rest| self.rest(rest));
        // A camp in which nothing can be used changes nothing, and is made only to be seen.
        if interlude.usable.is_some() || O::READS_MESSAGES {
            self.state.run = Some(next);
            self.make_camp(party.members().len(), interlude, opening.seed);
            if self.halted().is_some() {
                return None;
            }
            self.carry_over(party, &run.campaign.carry);
        }
        self.enter(opening, route, next);
        None
    }

    fn enter(&mut self, opening: Opening<'_, 'g>, route: &Route<'g>, run: Run<'g>) {
        let team = run.draw_team(opening.seed);
        self.state.face(route.party_at(run.step).members().len(), &route.enemies[team]);
        self.state.run = Some(Run { team: Some(team), ..run });
        self.begin(opening.seed);
        self.restore_statuses();
        self.note(Note::Encounter);
        self.open(opening.fields);
    }
}

impl<'g> State<'g> {
    fn reward(&mut self, route: &Route<'g>, interlude: &Interlude) {
        let bag = &mut self.bags[Side::First as usize];
        if !route.campaign.carry.bag {
            bag.clone_from(route.party_at(0).bag());
        }
        bag.add(self.game, &interlude.rewards);
        self.offer_bag(Side::First);
    }
}
