//! Describes monsters, and the battle as a whole, to a network.

use tiltyard_battle::engine::{Side, State, UnitId};

use super::layout::{General, Layout, OfMonster, OfMove, Owner, POINTS, Role};
use super::network::{Inputs, RowId};
use super::survey::{Fighter, Standing};

/// Adds features to the part that is being made.
pub struct Describer<'a, 'g> {
    pub state: &'a State<'g>,
    pub layout: &'a Layout,
    pub inputs: &'a mut Inputs,
}

/// From 0 towards 1; a half at `half`.
#[inline(always)]
pub fn saturated(count: f32, half: f32) -> f32 {
    count / (count.abs() + half)
}

impl Describer<'_, '_> {
    #[inline(always)]
    pub fn flag(&mut self, row: RowId, holds: bool) {
        if holds {
            self.inputs.add(row, 1.0);
        }
    }

    #[inline(always)]
    pub fn amount(&mut self, row: RowId, value: f32) {
        if value != 0.0 {
            self.inputs.add(row, value);
        }
    }

    /// Shares a weight between the two rows that a value from 0 to 1 lies between.
    #[inline(always)]
    pub fn curve(&mut self, row: RowId, value: f32, weight: f32) {
        let place = if value > 0.0 { value.min(1.0) * (POINTS - 1) as f32 } else { 0.0 };
        let below = place as i32;
        let above = place - below as f32;
        self.inputs.add(row + below as u32, weight * (1.0 - above));
        self.amount(row + below as u32 + 1, weight * above);
    }

    /// The fields, the time and what is left of each team, as one side sees them. `strengths` are by side.
    pub fn battle(&mut self, side: Side, strengths: [Strength; 2]) {
        let (state, game) = (self.state, self.state.game);
        let [own, enemy] = [side, side.opposite()].map(|side| strengths[side as usize]);
        if state.has_party() {
            self.run(strengths[Side::Second as usize]);
        }
        self.inputs.add(General::OwnHp.row(), own.share());
        self.inputs.add(General::EnemyHp.row(), enemy.share());
        self.inputs.add(General::OwnCount.row() + own.standing.clamp(1, POINTS) - 1, 1.0);
        self.inputs.add(General::EnemyCount.row() + enemy.standing.clamp(1, POINTS) - 1, 1.0);
        self.curve(General::Lead.row(), own.hp / (own.hp + enemy.hp + 1e-6), 1.0);
        self.inputs.add(General::Turn.row(), saturated(state.turn as f32, 10.0));
        if let Some(limit) = game.rules.turn_limit {
            self.inputs.add(
                General::TurnOfLimit.row(),
                1.0 - saturated(limit.saturating_sub(state.turn) as f32, 8.0),
            );
        }
        if state.has_rounds() {
            self.inputs.add(General::Action.row() + state.action().min(POINTS - 1), 1.0);
        }
        for field in state.fields.iter() {
            let is_own =
                field.side.or(field.instance.source.map(|setter| state[setter].side)).map(|own| own == side);
            let row = self.layout.row_at(Owner::Field, game.fields.place_of(field.def))
                + 3 * is_own.map_or(2, u32::from);
            self.inputs.add(row, 1.0);
            self.amount(row + 1, field.instance.turns.map_or(0.0, |turns| saturated(turns as f32, 3.0)));
            self.amount(row + 2, 2.0 * saturated(field.instance.stacks as f32 - 1.0, 3.0));
        }
    }

    /// What a monster is, and the state that it is in.
    pub fn monster(&mut self, id: UnitId, role: Role, weight: f32) {
        let (state, layout, game, unit) = (self.state, self.layout, self.state.game, &self.state[id]);
        let of_role = |owner, place| layout.row_at(owner, place) + role as u32;
        self.curve(OfMonster::Hp.row(role), unit.health.hp as f32 / unit.health.max_hp as f32, weight);
        if unit.health.shield > 0 {
            let shield = saturated(unit.health.shield as f32, 0.3 * unit.health.max_hp as f32);
            self.inputs.add(OfMonster::Shield.row(role), 2.0 * weight * shield);
        }
        if unit.moves.charging.is_some() {
            self.inputs.add(OfMonster::IsCharging.row(role), weight);
        }
        if unit.summoned.is_some() {
            self.inputs.add(OfMonster::IsSummon.row(role), weight);
        } else {
            self.inputs.add(layout.row(Owner::Species, unit.identity.species_id) + role as u32, weight);
        }
        if game.rules.board.is_some() {
            self.inputs.add(OfMonster::Column.row(role) + (unit.cell.column as u32).min(POINTS - 1), weight);
        }
        if let Some(ability) = unit.ability {
            self.inputs.add(of_role(Owner::Ability, game.abilities.place_of(ability)), weight);
        }
        if let Some(item) = unit.item {
            self.inputs.add(of_role(Owner::Item, game.items.place_of(item)), weight);
        }
        for held in &unit.statuses {
            let row = of_role(Owner::Status, game.statuses.place_of(held.def));
            self.inputs.add(row, weight);
            let count = held.instance.stacks as f32 - 1.0 + held.counter as f32;
            self.amount(row + Role::COUNT, 2.0 * weight * saturated(count, 3.0));
            let turns = held.instance.turns.map_or(0.0, |turns| saturated(turns as f32 - 1.0, 3.0));
            self.amount(row + 2 * Role::COUNT, 2.0 * weight * turns);
        }
        for (at, stat) in unit.stats.iter().enumerate().filter(|(_, stat)| stat.stage != 0) {
            let row = of_role(Owner::Stat, at) + Role::COUNT * u32::from(stat.stage < 0);
            self.inputs.add(row, 3.0 * weight * saturated((stat.stage as f32).abs(), 4.0));
        }
        for (resource, def) in game.rules.resources.entries() {
            let share = state.resource(id, resource) as f32 / def.max.max(1) as f32;
            self.curve(layout.row(Owner::Resource, resource) + 2 + POINTS * role as u32, share, weight);
        }
        if let Some(last) = unit.moves.last {
            self.inputs.add(
                layout.row(Owner::Move, last.id) + OfMove::COUNT + 2 * Role::COUNT + role as u32,
                weight,
            );
        } else if unit.slot.is_some() {
            self.inputs.add(OfMonster::IsNew.row(role), weight);
        }
    }

    /// The moves that a monster has, and how far each is spent.
    pub fn moves(&mut self, id: UnitId, role: Role) {
        for known in self.state[id]
            .moves
            .iter()
            .take_while(|known| known.def.parts.is_empty() && !known.def.is_consumable)
        {
            let row = self.layout.row(Owner::Move, known.def.id) + OfMove::COUNT + role as u32;
            self.inputs.add(row, 0.5);
            let used_up = known
                .pp
                .filter(|&left| left < known.def.pp.min(4))
                .map_or(0.0, |left| 1.0 / (1 + left) as f32);
            self.amount(row + Role::COUNT, used_up.max(1.5 * saturated(known.cooldown as f32, 2.0)));
            if let Some(left) = known.pp.filter(|_| role == Role::Actor && self.state.run().is_some()) {
                self.amount(row + Role::SPENT as u32, 2.0 * (1.0 - left as f32 / known.def.pp.max(1) as f32));
            }
        }
    }

    /// How it fares against the enemies on the field.
    pub fn standing(&mut self, fighter: &Fighter, standing: Standing, role: Role) {
        if !self.state.game.rules.scheduler.is_simultaneous() {
            self.curve(OfMonster::Wait.row(role), fighter.wait / 1.5, 1.0);
        }
        self.inputs.add(OfMonster::Deals.row(role), 2.0 * standing.deals);
        self.inputs.add(OfMonster::Takes.row(role), 2.0 * standing.takes);
        self.curve(OfMonster::DealsOfRest.row(role), standing.deals_of_rest * 0.85, 1.0);
        self.curve(OfMonster::TakesOfRest.row(role), standing.takes_of_rest * 0.85, 1.0);
        self.amount(OfMonster::IsFaster.row(role), standing.is_faster);
        self.curve(OfMonster::Duel.row(role), 0.5 + 0.6 * standing.duel, 1.0);
        self.flag(OfMonster::FellsFirst.row(role), standing.fells_first);
        self.flag(OfMonster::FallsFirst.row(role), standing.falls_first);
    }

    /// How it fares against all the enemies that are left.
    pub fn standing_in_team(&mut self, standing: Standing, role: Role) {
        self.inputs.add(OfMonster::DealsToTeam.row(role), 2.0 * standing.deals);
        self.inputs.add(OfMonster::TakesFromTeam.row(role), 2.0 * standing.takes);
        self.curve(OfMonster::DuelsWithTeam.row(role), 0.5 + 0.6 * standing.duel, 1.0);
    }
}

/// What is left of a team.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strength {
    /// In bars.
    pub hp: f32,
    pub standing: u32,
    pub members: f32,
}

impl Strength {
    /// Of its HP.
    #[inline]
    pub fn share(self) -> f32 {
        self.hp / self.members.max(1.0)
    }
    /// By side.
    #[inline]
    pub fn of_both(state: &State) -> [Self; 2] {
        let mut both = [Self::default(); 2];
        for unit in state.units.iter().filter(|unit| unit.summoned.is_none()) {
            let own = &mut both[unit.side as usize];
            own.hp += unit.health.hp as f32 / unit.health.max_hp as f32;
            own.standing += u32::from(!unit.is_fainted());
            own.members += 1.0;
        }
        both
    }
}
