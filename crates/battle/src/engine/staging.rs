//! Puts a battle in a given state, for a scenario or a calculation.

use tiltyard_game::ir::script::Tag;
use tiltyard_game::ir::suite::{FixedDice, Staged, StagedMonster, Staging};
use tiltyard_game::ir::{Lasting, Move, StatusId, math};
use tiltyard_game::vocabulary::{FieldSide, GivenSide};

use super::mechanisms::fields::ActiveField;
use super::mechanisms::health::Fainting;
use super::mechanisms::statuses::{Application, Duration};
use super::moves::known::KnownMove;
use super::{Battle, Chooser, Frame, HeldStatus, Instance, Observer, Side, State, Trace, UnitId};

impl<'g> State<'g> {
    /// Has a traced game's formulas report to `trace`.
    pub fn traced(mut self, trace: &'g Trace) -> Self {
        self.formulas.trace = Some(trace);
        self
    }

    /// Has a monster know a move, after its own.
    pub fn teach(&mut self, unit: UnitId, def: &'g Move) {
        if !self[unit].moves.iter().any(|known| std::ptr::eq(known.def, def)) {
            let known = KnownMove::new(def, &self.game.rules);
            self[unit].moves.push(known);
        }
    }

    /// With team A on the first side.
    pub fn tagged(&self, tag: Tag) -> Option<UnitId> {
        self.units
            .ids()
            .find(|&unit| (self[unit].side, self[unit].identity.place) == (Side::BOTH[tag.team], tag.place))
    }
}

impl<'g, C: Chooser, O: Observer> Battle<'g, C, O> {
    pub fn fix_dice(&mut self, fixed_dice: FixedDice) {
        self.dice.fix(fixed_dice);
    }

    /// In place of the rules' `team.active`, for the battles that start from now.
    pub fn set_width(&mut self, active: usize) {
        self.state.sides.max_active = active;
    }

    /// Lays a state over a battle that has started. No event fires, until a replacement enters.
    pub fn stage(&mut self, staging: &Staging) {
        self.stage_after(staging.turns, staging);
    }

    /// The same over a battle in which `actor` is about to choose, after so many turns. It can be resumed there.
    pub fn stage_at_choice(&mut self, turns: u32, staging: &Staging, actor: UnitId) {
        self.stage_after(turns, staging);
        self.state.skip_into_turn_of(actor);
    }

    fn stage_after(&mut self, turns: u32, staging: &Staging) {
        self.withdraw_offers();
        self.state.turn = turns;
        self.state.stage_rounds();
        for &(ref given, side) in &staging.fields {
            let def = &self.game.fields[given.id];
            let side = match side {
                GivenSide::Both => FieldSide::Both,
                GivenSide::A => FieldSide::Own,
                GivenSide::B => FieldSide::Enemy,
            };
            for side in State::places_of(def, side, Side::First) {
                let instance = self.instance(given, &def.lasting, None);
                self.state.stage_field(ActiveField { def, instance, side });
            }
        }
        for monster in &staging.monsters {
            self.state.tagged(monster.tag).into_iter().for_each(|unit| self.stage_monster(unit, monster));
        }
        for side in Side::BOTH {
            let standing = self.state.members(side).filter(|&unit| !self.state[unit].is_fainted()).count();
            self.state.sides[side].standing = standing;
        }
        self.state.sides[Side::Second].standing += self.state.encounter.waiting;
        self.state.refresh_active();
        self.settle();
        self.judge_turn();
    }

    fn stage_monster(&mut self, id: UnitId, given: &StagedMonster) {
        given.statuses.iter().for_each(|status| self.stage_status(id, status));
        given.gauge.into_iter().for_each(|percent| self.state.set_gauge(id, percent));
        given.resources.iter().for_each(|&(resource, amount)| self.state.set_resource(id, resource, amount));
        let unit = &mut self.state[id];
        let share = |percent: f64| {
            math::whole(percent * f64::from(unit.health.max_hp) / 100.0 + math::ROUNDING_MARGIN)
                .max((percent > 0.0).into())
        };
        unit.health.hp = given
            .hp
            .map(|hp| hp.value)
            .or(given.hp_percent.map(share))
            .unwrap_or(unit.health.hp)
            .min(unit.health.max_hp);
        unit.health.fainting = if unit.is_fainted() { Fainting::Done } else { Fainting::NotBegun };
        unit.health.shield = given.shield.unwrap_or(unit.health.shield);

        given.stages.iter().for_each(|&(stat, stage)| unit.stats[stat].stage = stage);
        unit.clear_caches();
        for known in unit.moves.iter_mut() {
            let find = |list: &[(_, i32)]| {
                list.iter().find(|(id, _)| *id == known.def.id).map(|&(_, number)| number)
            };
            (known.pp, known.cooldown) =
                (find(&given.pp).or(known.pp), find(&given.cooldowns).unwrap_or(known.cooldown));
        }
    }

    /// Gives a monster a status, afresh if it has it already.
    pub(crate) fn stage_status(&mut self, id: UnitId, status: &Staged<StatusId>) {
        let def = &self.game.statuses[status.id];
        let instance = self.instance(status, &def.lasting, Some(id));
        let application = Application {
            counter: status.counter,
            ..Application::new(instance.source, Duration::Own, status.stacks)
        };
        let counter = self.first_counter(id, def, &application);
        let replaced = self.state[id].status(def).map(|held| held.instance.serial);
        self.state.batches.retain(|batch| Some(batch.serial) != replaced);
        let unit = &mut self.state[id];
        unit.statuses.retain(|held| !std::ptr::eq(held.def, def));
        unit.statuses.push(HeldStatus {
            def,
            instance,
            renewed: instance.serial,
            fresh: false,
            counter,
            kept_move: None,
        });
        unit.passives_changed(self.game);
        self.state.keep(id, def, instance.stacks, None);
    }

    /// `holder` is `None` for a field.
    fn instance<I>(&mut self, given: &Staged<I>, lasting: &Lasting, holder: Option<UnitId>) -> Instance {
        let source = given.source.and_then(|tag| self.state.tagged(tag));
        let frame =
            holder.or(source).map_or(Frame::empty(), |owner| Frame::between(owner, holder.and(source)));
        let application =
            Application::new(source, given.turns.map_or(Duration::Own, Duration::Turns), given.stacks);
        let (stacks, turns) =
            self.stacks_and_turns(lasting, None, &application, frame).unwrap_or((given.stacks, given.turns));
        Instance { serial: self.state.next_serial(), stacks, turns, source, author: application.author }
    }
}
