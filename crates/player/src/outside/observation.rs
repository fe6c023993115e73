//! A battle as numbers from −1 to 1. One walk gives both the numbers and their names.

use tiltyard_battle::engine::{Side, State, Unit, UnitId};
use tiltyard_game::ir::{Game, Id, Label};

use super::Spaces;
use crate::mean_damage;

/// Takes the features in their order.
trait Sink {
    fn put(&mut self, name: impl FnOnce() -> String, value: f32);
}

impl Sink for Vec<f32> {
    #[inline(always)]
    fn put(&mut self, _: impl FnOnce() -> String, value: f32) {
        self.push(if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) });
    }
}

impl Sink for Vec<String> {
    fn put(&mut self, name: impl FnOnce() -> String, _: f32) {
        self.push(name());
    }
}

fn flag(holds: bool) -> f32 {
    u8::from(holds).into()
}

/// From 0 towards 1 or −1; a half at `half`.
fn eased(count: i32, half: f32) -> f32 {
    count as f32 / ((count as f32).abs() + half)
}

/// An entry's place from 1, as a share of all.
fn numbered(place: Option<usize>, count: usize) -> f32 {
    place.map_or(0.0, |place| (place + 1) as f32 / count as f32)
}

/// What a side sees. Without one, every number is 0.
type View<'a, 'g> = Option<(&'a State<'g>, Side, Option<UnitId>)>;

impl Spaces {
    /// Adds what that side sees to `numbers`. `actor` is the monster that is to choose, if one is.
    pub fn observe(self, state: &State, side: Side, actor: Option<UnitId>, numbers: &mut Vec<f32>) {
        self.walk(state.game, Some((state, side, actor)), numbers);
    }

    pub fn observation_names(self, game: &Game) -> Vec<String> {
        let mut names = Vec::new();
        self.walk(game, None, &mut names);
        names
    }

    fn walk(self, game: &Game, view: View, sink: &mut impl Sink) {
        let of_state = |read: &dyn Fn(&State) -> f32| view.map_or(0.0, |(state, ..)| read(state));
        sink.put(|| "turn".into(), of_state(&|state| eased(state.turn as i32, 10.0)));
        sink.put(|| "first_side".into(), flag(matches!(view, Some((_, Side::First, _)))));
        let run =
            |state: &State| state.run().map_or(0.0, |run| run.step as f32 / run.campaign.steps.len() as f32);
        sink.put(|| "campaign".into(), of_state(&run));
        for (whose, is_own) in [("own", true), ("enemy", false)] {
            let view =
                view.map(|(state, side, actor)| (state, if is_own { side } else { side.opposite() }, actor));
            for def in game.fields.iter() {
                let stacks = view.and_then(|(state, side, _)| {
                    let mut here =
                        state.fields.iter().filter(|field| field.side.is_none_or(|own| own == side));
                    Some(here.find(|field| std::ptr::eq(field.def, def))?.instance.stacks)
                });
                let name = || format!("{whose}.field.{}", &game.texts[def.passive.label.id]);
                sink.put(name, eased(stacks.unwrap_or(0), 1.0));
            }
            let mut units = view.map(|(state, side, _)| state.members_and_summons(side));
            for place in 1..=self.monsters {
                let seen = view.zip(units.as_mut().and_then(Iterator::next));
                let seen = seen.map(|((state, _, actor), unit)| (state, unit, actor == Some(unit)));
                monster(game, seen, &|| format!("{whose}{place}"), sink);
            }
        }
        for slot in 0..self.moves {
            let known =
                view.and_then(|(state, _, actor)| Some((state, actor?, state[actor?].moves.get(slot)?)));
            let [id, pp, cooldown, damage] = known.map_or([0.0; 4], |(state, actor, known)| {
                let share = |enemy: UnitId| {
                    mean_damage(state, actor, known.def, enemy) as f32 / state[enemy].health.hp.max(1) as f32
                };
                let most = if known.def.is_consumable { 10 } else { known.def.pp.max(1) };
                [
                    numbered(Some(known.def.id.index()), game.moves.len()),
                    known.pp.map_or(1.0, |left| left as f32 / most as f32),
                    eased(known.cooldown, 1.0),
                    state.enemies(actor).map(share).fold(0.0, f32::max),
                ]
            });
            for (name, value) in [("id", id), ("pp", pp), ("cooldown", cooldown), ("damage", damage)] {
                sink.put(|| format!("move{}.{name}", slot + 1), value);
            }
        }
    }
}

/// `seen` says whether it is the actor, too.
#[inline(always)]
fn monster(
    game: &Game,
    seen: Option<(&State, UnitId, bool)>,
    row: &dyn Fn() -> String,
    sink: &mut impl Sink,
) {
    let unit = seen.map(|(state, unit, _)| &state[unit]);
    let of_hp = |unit: &Unit, amount: i32| amount as f32 / unit.health.max_hp.max(1) as f32;
    let own = seen.map_or([0.0; 10], |(state, id, is_actor)| {
        let (unit, board) = (&state[id], game.rules.board);
        [
            of_hp(unit, unit.health.hp),
            of_hp(unit, unit.health.shield),
            flag(unit.is_active()),
            flag(is_actor),
            flag(unit.moves.charging.is_some()),
            game.rules.scheduler.action_bar().map_or(0.0, |_| state.gauge(id) as f32 / 100.0),
            numbered(unit.ability.map(|def| game.abilities.place_of(def)), game.abilities.len()),
            numbered(unit.item.map(|def| game.items.place_of(def)), game.items.len()),
            board.map_or(0.0, |board| numbered(Some(unit.cell.column as usize), board.columns as usize)),
            board.map_or(0.0, |board| numbered(Some(unit.cell.row as usize), board.rows as usize)),
        ]
    });
    let names = ["hp", "shield", "active", "acting", "charging", "bar", "ability", "item", "column", "row"];
    names.into_iter().zip(own).for_each(|(name, value)| sink.put(|| format!("{}.{name}", row()), value));
    let name = |kind: &str, label: Label| format!("{}.{kind}.{}", row(), &game.texts[label.id]);
    for (id, def) in game.stats.entries() {
        sink.put(|| name("stage", def.label), unit.map_or(0.0, |unit| eased(unit.stats[id].stage, 2.0)));
    }
    for (id, def) in game.rules.resources.entries() {
        let left = seen.map_or(0, |(state, unit, _)| state.resource(unit, id));
        sink.put(|| name("resource", def.label), left as f32 / def.max.max(1) as f32);
    }
    for def in game.statuses.iter() {
        let stacks = unit.and_then(|unit| unit.status(def)).map_or(0, |held| held.instance.stacks);
        sink.put(|| name("status", def.passive.label), eased(stacks, 1.0));
    }
    let species = unit.map(|unit| unit.identity.species_id);
    for (id, def) in game.species.entries() {
        sink.put(|| format!("{}.species.{}", row(), &game.texts[def.id]), flag(species == Some(id)));
    }
}
