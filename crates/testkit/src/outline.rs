//! Which mechanisms one game has, and the ids that it declares. No game has them all, because the engine takes
//! its short cuts only where a mechanism is absent.

use tiltyard_game::vocabulary::{Event, Kind, StatusKind, Strike, TurnSystem, Word};

use crate::random::Random;

/// The move that others are derived from.
pub const PATTERN_MOVE: &str = "combo";
pub const ATTACHMENT: &str = "badge";
pub const SIDE_FIELD: &str = "wall";
pub const DAMAGING_CATEGORIES: &[&str] = &["blow", "beam"];
pub const STATUS_CATEGORY: &str = "trick";

pub struct Outline {
    pub turn_system: TurnSystem,
    pub strike: Strike,
    pub team_size: i32,
    /// How many of a side are on the field at once.
    pub active: i32,
    pub has_rounds: bool,
    pub has_board: bool,
    pub has_resources: bool,
    pub has_terms: bool,
    pub has_summons: bool,
    pub has_grants: bool,
    pub has_forms: bool,
    pub has_derived_moves: bool,
    /// Whether statuses and conditions can forbid a move or a target.
    pub restricts_moves: bool,
    /// Whether triggers have an `order`.
    pub orders_triggers: bool,
    /// Whether formulas may be huge, infinite or not a number.
    pub has_extreme_numbers: bool,
    /// Those that triggers listen to, besides a move's `hit` and the upkeep at `turnEnd`.
    pub events: Vec<Event>,
}

impl Outline {
    pub fn new(random: &Random) -> Self {
        // Speed order has the most variants and short cuts, so it gets the most games.
        let turn_system =
            if random.chance(35) { TurnSystem::SpeedOrder } else { random.pick(TurnSystem::ALL) };
        let strike = if random.chance(50) { Strike::Hits } else { random.pick(Strike::ALL) };
        let has_rounds = turn_system == TurnSystem::SpeedOrder && random.chance(35);
        let (team_size, has_board) = (random.between(1..=4), random.chance(20));
        let has_summons = random.chance(30);
        let can_fire = |event: &Event| {
            (has_rounds || !event.needs_rounds()) && (strike == Strike::Volley || !event.needs_volley())
        };
        let events: Vec<_> = Event::ALL.iter().copied().filter(can_fire).collect();
        Self {
            turn_system,
            strike,
            team_size,
            active: match () {
                () if has_board => team_size + random.between(0..=2),
                () if random.chance(50) => 1,
                () => random.between(2..=4),
            },
            has_rounds,
            has_board,
            has_resources: random.chance(25),
            has_terms: random.chance(30),
            has_summons,
            has_grants: random.chance(30),
            has_forms: random.chance(25),
            has_derived_moves: random.chance(12),
            restricts_moves: random.chance(15),
            orders_triggers: random.chance(20),
            has_extreme_numbers: random.chance(25),
            events: random.sample(3..=20, &events),
        }
    }

    /// Those that a reference may name; none if the game lacks the mechanism.
    pub fn ids(&self, kind: Kind) -> &'static [&'static str] {
        match kind {
            Kind::Stat => &["hp", "might", "guard", "spe"],
            Kind::Category => DAMAGING_CATEGORIES,
            Kind::Type => &["sun", "mud", "fog"],
            Kind::Species => &["hare", "toad", "wren", "newt"],
            Kind::Move => &["poke", "jab", "kick", "bite", "slam", "roar", "hex", "rest"],
            Kind::Ability => &["bold", "calm", "sly"],
            Kind::Item => &["charm", "berry", "ring"],
            Kind::Status => &["ill", "glad", "sore", "dazed", ATTACHMENT],
            Kind::StatusKind => StatusKind::LIST.texts,
            Kind::Field => &["sky", "sea", SIDE_FIELD],
            Kind::Group => &["weather"],
            Kind::Flag => &["loud"],
            Kind::Resource if self.has_resources => &["mana"],
            Kind::Term if self.has_terms => &["edge", "luck"],
            Kind::Pattern if self.has_board => &["line", "fan"],
            Kind::Summon if self.has_summons => &["imp", "twin"],
            _ => &[],
        }
    }
}
