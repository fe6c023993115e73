//! Plays a battle into its text and its log.

use std::io::Write;

use tiltyard_battle::TeamId;
use tiltyard_battle::engine::{Battle, Chooser, Ending, Trace, Watcher};
use tiltyard_battle::transcript::Transcript;
use tiltyard_player::{Player, Resumed, Scripted};
use tiltyard_report::Log;
use tiltyard_study::Matchup;

use super::Fought;
use super::referee::Referee;
use super::start::Prepared;
use super::witnesses::Witnesses;
use crate::log::LogFile;
use crate::{Error, Host};

pub struct Show<'a> {
    pub request: &'a super::Battle,
    pub prepared: &'a Prepared,
    pub matchup: &'a Matchup<'a>,
    pub explains: bool,
    pub last_round: Option<u32>,
    pub log: Option<LogFile>,
    /// Only in a refereed match.
    pub referee: Option<Referee<'a>>,
    /// By team, if AIs make the choices.
    pub players: Option<[Player; 2]>,
    pub host: &'a dyn Host,
    pub out: &'a mut dyn Write,
}

impl Show<'_> {
    pub fn play(&mut self, chooser: &mut dyn Chooser) -> Result<Fought, Error> {
        match &self.prepared.past {
            Some(past) => self.play_whole(&mut Resumed {
                saved: Scripted::saved(
                    &past.choices,
                    self.matchup.seating(self.prepared.index),
                    past.rulings.is_some(),
                ),
                then: chooser,
            }),
            None => self.play_whole(chooser),
        }
    }

    fn play_whole(&mut self, chooser: &mut dyn Chooser) -> Result<Fought, Error> {
        let Self { request, prepared, matchup, .. } = *self;
        let (lineups, is_scripted, trace) =
            (matchup.lineups(prepared.index), request.script.is_some(), Trace::default());
        let seating = matchup.seating(prepared.index);
        let rulings = self
            .referee
            .as_mut()
            .map(|referee| referee.resolve(matchup.game, &lineups, seating))
            .transpose()?;
        let mut log = Log::begin(
            self.out,
            (request.format, request.language),
            matchup,
            prepared.index,
            &lineups,
            is_scripted,
            rulings.is_some(),
        );
        log.shown_turns = prepared.past.as_ref().map(|past| past.turns);
        let mut transcript = Transcript::new(seating);
        transcript.rulings = self.referee.as_ref().map(|referee| referee.rulings.clone());
        let mut witnesses = Witnesses::new(&mut log, self.host);
        witnesses.rehearsal = self
            .players
            .as_ref()
            .filter(|_| prepared.past.is_none())
            .map(|players| (matchup, players, prepared.index));
        witnesses.watchers.extend(request.log.is_some().then_some(&mut transcript as &mut dyn Watcher));
        let mut battle = Battle::watched(matchup.game, chooser, &mut witnesses);
        battle.last_round = self.last_round;
        rulings.into_iter().for_each(|rulings| battle.set_rulings(rulings));
        if self.explains {
            battle = battle.explained(&trace);
        }
        let outcome = matchup.fight(&mut battle, prepared.index, &lineups);
        let (unused, is_halted) = (battle.unused_rulings(), battle.halted().is_some());
        let used = self.referee.iter().try_for_each(|referee| referee.check_used(unused.clone(), is_halted));
        let outcome = outcome.map_err(Error::from).and_then(|outcome| used.map(|()| outcome));
        let (state, is_paused) = (battle.state().clone(), matches!(outcome, Ok(None)) && !is_halted);
        if is_paused {
            log.pause(&state);
        }
        // The battle is saved even if it could not be printed.
        let printed = log.finish(&state, outcome.as_ref().ok().copied().flatten()).map_err(Error::from);
        let outcome = outcome?;
        if self.host.is_cancelled() {
            return Err(Error::Interrupted);
        }
        let winner = match outcome.map(|outcome| outcome.ending) {
            Some(Ending::Won(side)) => Some(seating.team(side)),
            _ => None,
        };
        let printed =
            printed.map(|()| Fought { winner, is_paused, turns: state.turns_in_all(), text: String::new() });
        match outcome {
            Some(ending) => transcript.end(&state, ending),
            None if is_paused => transcript.paused = self.last_round,
            None => return printed,
        }
        let Some(file) = &self.log else {
            if is_paused {
                self.host.note(
                    "the battle is not saved; with `--log FILE`, `--continue FILE` plays its next round",
                );
            }
            return printed;
        };
        if is_paused && transcript.rulings.as_ref().is_some_and(|rulings| !rulings.hashed) {
            self.host.note("a player could work out this match's seed from its rolls; a match that is begun without `--seed` keeps its own secret");
        }
        let players =
            TeamId::BOTH.map(|team| if is_scripted { "scripted".into() } else { matchup.player_name(team) });
        file.save(matchup, prepared.index, &transcript, players, self.host).and(printed)
    }
}
