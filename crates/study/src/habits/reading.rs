//! Reads off a battle's state which situations hold.

use std::collections::HashMap;

use tiltyard_battle::engine::{State, StrikeEstimate, Unit, UnitId};
use tiltyard_game::ir::{Id, Move, Passive, Sym};
use tiltyard_game::vocabulary::Kind;

use super::situation::Situation;
use super::situation::SituationKind::{self, *};
use crate::Matchup;

/// Random teams can bring each move together with each entry of a kind, and every such meeting has sums of its own. A
/// kind that allows more meetings than this is left out, which bounds the memory.
const MAX_MEETINGS: usize = 250_000;

pub(super) struct Reader {
    /// The kinds of entry that no situation is about, as the game has too many.
    pub untried: Vec<Kind>,
    /// By id, the places of the statuses, fields, abilities and items.
    places: [HashMap<Sym, usize>; 4],
}

/// What one use of a move would do to the enemies that it can reach.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    /// At its mean damage, if it lands.
    knocks_out: bool,
    /// The best of the type chart's multipliers. `None` unless it is an attack on an enemy.
    effectiveness: Option<f64>,
}

impl Prospect {
    pub fn of<'g>(state: &State<'g>, user: UnitId, def: &'g Move, buffer: &mut Vec<UnitId>) -> Self {
        if !def.deals_damage || !def.target.may_be_enemy() {
            return Self::default();
        }
        buffer.clear();
        if def.target.is_chosen() {
            state.list_target_options(user, def, buffer);
        } else {
            buffer.extend(state.enemies(user));
        }
        let enemies = buffer.iter().filter(|&&target| state[target].side != state[user].side);
        enemies.map(|&target| Self::against(state, user, def, target)).fold(Self::default(), Self::or)
    }

    fn against<'g>(state: &State<'g>, user: UnitId, def: &'g Move, target: UnitId) -> Self {
        let def = if state.game.is_tactical { state.as_used(user, Some(target), def) } else { def };
        let (StrikeEstimate { effectiveness, damage, .. }, health) =
            (state.estimate_strike([user, target], def, 1, None), &state[target].health);
        let knocks_out = effectiveness > 0.0 && damage >= f64::from(health.hp) + f64::from(health.shield);
        Self { knocks_out, effectiveness: Some(effectiveness) }
    }

    /// The better of two in each respect.
    pub fn or(self, other: Self) -> Self {
        let effectiveness = self.effectiveness.into_iter().chain(other.effectiveness).reduce(f64::max);
        Self { knocks_out: self.knocks_out || other.knocks_out, effectiveness }
    }

    fn is_super_effective(self) -> bool {
        self.effectiveness.is_some_and(|multiplier| multiplier > 1.0)
    }

    /// Those of a move. `best` is the prospect of all that are usable.
    pub fn of_move(self, best: Self) -> impl Iterator<Item = Situation> {
        holding([
            (KnocksOut, self.knocks_out),
            (NoEffect, self.effectiveness.is_some_and(|multiplier| multiplier <= 0.0)),
            (SuperEffective, self.is_super_effective()),
            (Resisted, self.effectiveness.is_some_and(|multiplier| multiplier > 0.0 && multiplier < 1.0)),
            (OtherKnocksOut, best.knocks_out && !self.knocks_out),
            (OtherSuperEffective, best.is_super_effective() && !self.is_super_effective()),
        ])
    }

    /// Those of a choice that forgoes the moves which have this prospect.
    pub fn forgone(self) -> impl Iterator<Item = Situation> {
        holding([(AnyKnocksOut, self.knocks_out), (AnySuperEffective, self.is_super_effective())])
    }
}

fn holding<const N: usize>(tests: [(SituationKind, bool); N]) -> impl Iterator<Item = Situation> {
    tests.into_iter().filter(|&(_, holds)| holds).map(|(kind, _)| kind.into())
}

/// Whether an amount is under so many thirds of its most.
fn is_under(thirds: i64, amount: i32, most: i32) -> bool {
    3 * i64::from(amount) < thirds * i64::from(most)
}

fn has_hp_under(thirds: i64, unit: &Unit) -> bool {
    is_under(thirds, unit.health.hp, unit.health.max_hp)
}

fn places<'g>(all: impl Iterator<Item = &'g Passive>) -> HashMap<Sym, usize> {
    all.map(|passive| passive.label.id).zip(0..).collect()
}

impl Reader {
    pub fn new(Matchup { game, teams, .. }: &Matchup) -> Self {
        let sizes = [
            (Kind::Species, game.allowed.species.len()),
            (Kind::Type, game.types.len()),
            (Kind::Ability, game.abilities.len()),
            (Kind::Item, game.allowed.items.len()),
            (Kind::Status, game.statuses.len()),
            (Kind::Field, game.fields.len()),
            (Kind::Stat, game.stats.len()),
            (Kind::Resource, game.rules.resources.len()),
        ];
        let is_drawn = teams.iter().any(|team| team.source.fixed().is_none());
        let too_many =
            sizes.into_iter().filter(|&(_, size)| is_drawn && size * game.moves.len() > MAX_MEETINGS);
        Self {
            untried: too_many.map(|(kind, _)| kind).collect(),
            places: [
                places(game.statuses.iter().map(|status| &status.passive)),
                places(game.fields.iter().map(|field| &field.passive)),
                places(game.abilities.iter()),
                places(game.items.iter()),
            ],
        }
    }

    /// Lists, each once, those that hold whatever the user chooses.
    pub fn read(&self, state: &State, user: UnitId, is_first_turn: bool, all: &mut Vec<Situation>) {
        let (own, [_, fields, ..]) = (&state[user], &self.places);
        let standing = |side| state.members(side).filter(|&member| !state[member].is_fainted()).count();
        all.clear();
        all.extend(holding([
            (FirstTurn, is_first_turn),
            (UserShield, own.health.shield > 0),
            (UserLast, own.summoned.is_none() && standing(own.side) == 1),
            (EnemyLast, standing(own.side.opposite()) == 1),
            (TeammateFainted, state.members(own.side).any(|member| state[member].is_fainted())),
            (SeveralEnemies, state.enemies(user).len() > 1),
        ]));
        let kinds = [UserLowHp, UserHurt, UserFullHp, UserRaised, UserLowered];
        self.read_monster(own, kinds, [UserSpecies, UserAbility, UserItem], all);
        self.read_statuses(own, UserStatus, all);
        for (id, resource) in state.game.rules.resources.entries() {
            let amount = state.resource(user, id);
            let is_high = is_under(1, resource.max.saturating_sub(amount), resource.max);
            let kinds = holding([(ResourceLow, is_under(1, amount, resource.max)), (ResourceHigh, is_high)]);
            all.extend(kinds.map(|Situation(kind, _)| about(kind, id.index())));
        }
        for enemy in state.enemies(user) {
            let (unit, kinds) =
                (&state[enemy], [EnemyLowHp, EnemyHurt, EnemyFullHp, EnemyRaised, EnemyLowered]);
            self.read_monster(unit, kinds, [EnemySpecies, EnemyAbility, EnemyItem], all);
            self.read_statuses(unit, EnemyStatus, all);
            all.extend(unit.types().iter().map(|element| about(EnemyType, element.index())));
            let ready = unit.moves.iter().filter(|known| known.is_ready()).map(|known| known.def);
            let mut attacks =
                ready.filter(|def| def.deals_damage && def.target.may_be_enemy() && def.parts.is_empty());
            all.extend(holding([
                (EnemyCharging, unit.moves.charging.is_some()),
                (Slower, state.speed(user) < state.speed(enemy)),
                (Threatened, attacks.any(|def| Prospect::against(state, enemy, def, user).knocks_out)),
            ]));
        }
        for ally in state.allies(user) {
            all.extend(holding([(AllyLowHp, has_hp_under(1, &state[ally]))]));
            self.read_statuses(&state[ally], AllyStatus, all);
        }
        for field in state.fields.iter() {
            let kind = field.side.map_or(Field, |side| if side == own.side { UserField } else { EnemyField });
            all.extend(about_passive(kind, fields, &field.def.passive));
        }
        all.retain(|situation| !situation.0.subject().is_some_and(|kind| self.untried.contains(&kind)));
        all.sort_unstable();
        all.dedup();
    }

    fn read_monster(
        &self,
        unit: &Unit,
        [low_hp, hurt, full_hp, raised, lowered]: [SituationKind; 5],
        [species, ability, item]: [SituationKind; 3],
        all: &mut Vec<Situation>,
    ) {
        let [.., abilities, items] = &self.places;
        all.extend(holding([
            (low_hp, has_hp_under(1, unit)),
            (hurt, has_hp_under(2, unit)),
            (full_hp, unit.health.hp == unit.health.max_hp),
        ]));
        let staged = unit.stats.iter().enumerate().filter(|(_, stat)| stat.stage != 0);
        all.extend(staged.map(|(at, stat)| about(if stat.stage > 0 { raised } else { lowered }, at)));
        all.extend(unit.summoned.is_none().then(|| about(species, unit.identity.species_id.index())));
        all.extend(unit.ability.and_then(|held| about_passive(ability, abilities, held)));
        all.extend(unit.item.and_then(|held| about_passive(item, items, held)));
    }

    fn read_statuses(&self, unit: &Unit, kind: SituationKind, all: &mut Vec<Situation>) {
        let [statuses, ..] = &self.places;
        all.extend(unit.statuses.iter().filter_map(|held| about_passive(kind, statuses, &held.def.passive)));
    }
}

fn about(kind: SituationKind, place: usize) -> Situation {
    Situation(kind, place as u32)
}

fn about_passive(kind: SituationKind, places: &HashMap<Sym, usize>, passive: &Passive) -> Option<Situation> {
    places.get(&passive.label.id).map(|&place| about(kind, place))
}
