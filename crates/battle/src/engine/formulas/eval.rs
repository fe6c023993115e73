//! Evaluates a formula's numbers.

use tiltyard_game::ir::{Chain, Expr, Id, Inputs, Local, Operand, math};
use tiltyard_game::vocabulary::{MonsterField, MoveField, Role, StatView};
use tiltyard_syntax::formula::{is_true, truth};

use crate::engine::dice::Randomness;
use crate::engine::{Frame, HeldStatus, InPlay, Instance, State, UnitId};

struct Reading<'a, 'g, L> {
    state: &'a State<'g>,
    frame: &'a Frame<'g>,
    randomness: &'a mut L,
}

impl<L: Randomness> Inputs for Reading<'_, '_, L> {
    #[inline(always)]
    fn expr(&mut self, expr: &Expr) -> f64 {
        self.state.eval_operand(expr, self.frame, self.randomness)
    }

    #[inline(always)]
    fn local(&mut self, local: Local) -> f64 {
        self.frame[local]
    }

    #[inline(always)]
    fn random(&mut self, low: f64, high: f64) -> f64 {
        self.randomness.between(low, high)
    }

    #[inline(always)]
    fn raise(&mut self, base: f64, exponent: f64) -> f64 {
        self.state.formulas.powers.raise(base, exponent)
    }
}

impl<'g> State<'g> {
    /// A constant or a monster's fixed value is read in place, since a call costs more than it does.
    #[inline(always)]
    pub fn eval(&self, expr: &Expr, frame: &Frame<'g>, randomness: &mut impl Randomness) -> f64 {
        match *expr {
            Expr::Const(value) => value,
            Expr::Fixed(role, place, absent) => {
                frame[role].map_or(absent, |unit| self[unit].fixed[place as usize])
            }
            Expr::Chain(ref chain) => self.eval_chain(chain, frame, randomness),
            _ => self.eval_other(expr, frame, randomness),
        }
    }

    /// The same inside a chain, where a number of the frame is also worth reading in place.
    #[inline(always)]
    fn eval_operand(&self, expr: &Expr, frame: &Frame<'g>, randomness: &mut impl Randomness) -> f64 {
        match *expr {
            Expr::Local(local) => frame[local],
            _ => self.eval(expr, frame, randomness),
        }
    }

    #[inline(always)]
    pub fn holds(&self, condition: &Expr, frame: &Frame<'g>, randomness: &mut impl Randomness) -> bool {
        match *condition {
            Expr::Fork(ref fork) => is_true(fork.choose(frame[fork.local])),
            Expr::HpTest(role, bounds, place, factor) => {
                self.read_fleeting();
                frame[role].map(|unit| &self[unit]).map_or(bounds.equal, |unit| {
                    bounds.hold(f64::from(unit.health.hp) * factor, unit.fixed[place as usize])
                })
            }
            Expr::Chain(ref chain) => is_true(self.eval_chain(chain, frame, randomness)),
            _ => is_true(self.eval_other(condition, frame, randomness)),
        }
    }

    #[inline(never)]
    fn eval_chain(&self, chain: &Chain, frame: &Frame<'g>, randomness: &mut impl Randomness) -> f64 {
        let mut value = self.eval_operand(&chain.first, frame, randomness);
        let mut inputs = Reading { state: self, frame, randomness };
        for step in &chain.steps {
            value = step.apply(value, &mut inputs);
        }
        value
    }

    #[inline(never)]
    fn eval_other(&self, expr: &Expr, frame: &Frame<'g>, randomness: &mut impl Randomness) -> f64 {
        match expr {
            &Expr::Local(local) => frame[local],
            &Expr::Detail(variable) => frame.detail.number(variable),
            &Expr::Hp(role) => self.fleeting(frame[role].map_or(0, |unit| self[unit].health.hp)),
            Expr::Monster(role, field) => frame[*role].map_or(0.0, |unit| self.monster_field(unit, *field)),
            Expr::Move(MoveField::Power)
                if let Some(in_play) = frame.in_play.filter(|in_play| !in_play.power.is_nan()) =>
            {
                in_play.power
            }
            Expr::Move(MoveField::Accuracy) => frame
                .in_play
                .filter(|in_play| !in_play.is_attack_effect)
                .and_then(|in_play| in_play.def.accuracy)
                .unwrap_or(0.0),
            Expr::MoveTypeIs(id) => truth(self.move_text(frame, MoveField::Element) == *id),
            &Expr::HasStatus(role, id) => {
                truth(frame[role].is_some_and(|unit| {
                    self[unit].statuses.iter().any(|held| held.def.passive.label.id == id)
                }))
            }
            Expr::Turn => self.fleeting(self.turn),
            Expr::Query(query) => self.query(query, frame, randomness),
            Expr::Fork(fork) => fork.choose(frame[fork.local]),
            &Expr::Stat(role, view, stat) => frame[role].map_or(0.0, |unit| match view {
                None => self.stat(unit, stat),
                Some(StatView::Raw) => self[unit].stats[stat].raw,
                Some(StatView::Base) => self[unit].identity.species.base_stats[stat.index()],
                Some(StatView::Stage) => self[unit].stats[stat].stage.into(),
            }),
            &Expr::MoveValue(part, value) => self.move_value(part, value, frame, randomness),
            &Expr::Total(role, term) => self.total(frame[role], term, frame, randomness),
            Expr::If(parts) => self.eval_branch(parts, frame, randomness),
            Expr::Equal(operands) => self.eval_equal(operands, frame, randomness),
            _ => self.eval_compound(expr, frame, randomness),
        }
    }

    #[inline(never)]
    fn eval_branch(
        &self,
        [condition, yes, no]: &[Expr; 3],
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> f64 {
        let branch = if self.holds(condition, frame, randomness) { yes } else { no };
        self.eval(branch, frame, randomness)
    }

    #[inline(never)]
    fn eval_equal(
        &self,
        operands: &[Operand; 2],
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> f64 {
        truth(match operands {
            &[Operand::Move(field), Operand::Text(text)] => self.move_text(frame, field) == text,
            [left, right] => self.value(left, frame, randomness) == self.value(right, frame, randomness),
        })
    }

    /// Kept apart from the leaves so that those need no stack frame.
    #[inline(never)]
    fn eval_compound(&self, expr: &Expr, frame: &Frame<'g>, randomness: &mut impl Randomness) -> f64 {
        match expr {
            Expr::Move(field) => {
                frame.in_play.map_or(0.0, |in_play| self.move_field(in_play, *field, frame, randomness))
            }
            &Expr::Resource(role, resource) => {
                self.fleeting(frame[role].map_or(0, |unit| self.resource(unit, resource)))
            }
            Expr::Round => self.fleeting(self.round()),
            Expr::Phase => self.fleeting(self.phase()),
            Expr::Action => self.fleeting(self.action()),
            Expr::Counter => self.fleeting(self.status_in(frame).map_or(0, |held| held.counter)),
            Expr::LastDamage => self.fleeting(self.last_damage),
            Expr::FirstEffectiveness => {
                let attack = frame.in_play.and_then(|in_play| in_play.element);
                let defense = frame[Role::Target].and_then(|target| self[target].types().first());
                attack
                    .zip(defense)
                    .map_or(1.0, |(attack, &defense)| self.game.types[defense].multiplier(attack))
            }
            Expr::Pick(parts) => {
                let place = self.eval(&parts.0, frame, randomness);
                math::pick(place, &parts.1).map_or(0.0, |value| self.eval(value, frame, randomness))
            }
            Expr::Allies => {
                self.fleeting(frame[Role::Owner].map_or(0.0, |owner| self.allies(owner).count() as f64))
            }
            Expr::Enemies => {
                self.fleeting(frame[Role::Owner].map_or(0.0, |owner| self.enemies(owner).count() as f64))
            }
            Expr::Stacks => {
                self.instance_in(frame).map_or(frame[Local::Stacks], |instance| instance.stacks.into())
            }
            Expr::TurnsLeft => self.fleeting(
                self.instance_in(frame)
                    .map_or(frame[Local::TurnsLeft], |instance| instance.turns.unwrap_or(0).into()),
            ),
            Expr::LastTurnsLeft => self.fleeting(frame[Local::TurnsLeft]),
            Expr::Clamp(parts) => {
                let [x, low, high] = parts.each_ref().map(|part| self.eval(part, frame, randomness));
                math::clamp(x, low, high)
            }
            Expr::Random(bounds) => {
                let (a, b) =
                    (self.eval(&bounds[0], frame, randomness), self.eval(&bounds[1], frame, randomness));
                randomness.between(math::min(a, b), math::max(a, b))
            }
            Expr::Randint(bounds) => {
                let (a, b) =
                    (self.eval(&bounds[0], frame, randomness), self.eval(&bounds[1], frame, randomness));
                let (low, high) = (libm::ceil(math::min(a, b)), math::floor(math::max(a, b)));
                if low >= high { low } else { randomness.whole_between(low, high) }
            }
            Expr::Chance(percent) => {
                let percent = self.eval(percent, frame, randomness);
                randomness.chance(percent)
            }
            Expr::Successes(parts) => {
                let [percent, most] = parts.each_ref().map(|part| self.eval(part, frame, randomness));
                // Without dice each factor is the chance itself, and the sum is the mean.
                let runs = (0..math::whole(most).min(10_000)).scan(1.0, |run, _| {
                    *run *= randomness.chance(percent);
                    Some(*run).filter(|&run| run > 0.0)
                });
                runs.fold(0.0, |all, run| all + run)
            }
            Expr::Probe(probe) => {
                let value = self.eval(&probe.expr, frame, randomness);
                self.formulas.trace.inspect(|trace| trace.record(probe.span, value));
                // A value that was kept would report nothing.
                self.fleeting(value)
            }
            Expr::HpTest(..) => truth(self.holds(expr, frame, randomness)),
            Expr::Const(_) | Expr::Fixed(..) | Expr::Chain(_) => self.eval(expr, frame, randomness),
            Expr::Local(_)
            | Expr::Hp(_)
            | Expr::Monster(..)
            | Expr::MoveTypeIs(_)
            | Expr::HasStatus(..)
            | Expr::Turn
            | Expr::Detail(_)
            | Expr::Query(_)
            | Expr::Stat(..)
            | Expr::MoveValue(..)
            | Expr::Total(..)
            | Expr::If(_)
            | Expr::Equal(_)
            | Expr::Fork(_) => self.eval_other(expr, frame, randomness),
        }
    }

    #[inline(always)]
    pub(crate) fn fleeting(&self, value: impl Into<f64>) -> f64 {
        self.read_fleeting();
        value.into()
    }

    #[inline]
    fn monster_field(&self, id: UnitId, field: MonsterField) -> f64 {
        let unit = &self[id];
        if !matches!(field, MonsterField::MaxHp | MonsterField::Level) {
            self.read_fleeting();
        }
        match field {
            MonsterField::Hp => unit.health.hp.into(),
            MonsterField::MaxHp => unit.health.max_hp.into(),
            MonsterField::HpPercent => f64::from(unit.health.hp) * 100.0 / f64::from(unit.health.max_hp),
            MonsterField::Level => unit.identity.level.into(),
            MonsterField::Gauge => self.gauge(id),
            MonsterField::Shield => unit.health.shield.into(),
            MonsterField::Fainted => truth(unit.is_fainted()),
            MonsterField::Revives => unit.health.revives.into(),
            MonsterField::ReviveBlocked => truth(unit.health.revive_blocked),
            MonsterField::Acted => truth(self.has_acted(id)),
            MonsterField::TurnsOut => unit.timing.turns_out.into(),
            MonsterField::FaintedAllies => {
                self.members(unit.side).filter(|&member| member != id && self[member].is_fainted()).count()
                    as f64
            }
            MonsterField::Charging => truth(unit.moves.charging.is_some()),
            MonsterField::Species
            | MonsterField::Name
            | MonsterField::LastMove
            | MonsterField::SideLastMove
            | MonsterField::ChosenMove => 0.0,
        }
    }

    fn move_field(
        &self,
        in_play: InPlay<'g>,
        field: MoveField,
        frame: &Frame<'g>,
        randomness: &mut impl Randomness,
    ) -> f64 {
        match field {
            MoveField::Power => {
                // No hit is in progress, so the formula is read afresh, without the reader's variables.
                let fresh = frame[Role::User].map(|user| Frame::of_move(user, frame[Role::Target], in_play));
                self.power(in_play.def, &fresh.unwrap_or(Frame::empty()), randomness)
            }
            _ if in_play.is_attack_effect => 0.0,
            MoveField::Priority => in_play.def.priority.into(),
            MoveField::Pp => in_play.def.pp.into(),
            MoveField::Cooldown => in_play.def.cooldown.into(),
            _ => 0.0,
        }
    }

    /// The status whose formula is running, while it is still held.
    pub(crate) fn status_in(&self, frame: &Frame) -> Option<&HeldStatus<'g>> {
        let owner = &self[frame[Role::Owner]?];
        owner.status_position(frame.serial).map(|at| &owner.statuses[at])
    }

    /// The same for a status or a field.
    fn instance_in(&self, frame: &Frame) -> Option<&Instance> {
        frame[Role::Owner]?;
        let status = self.status_in(frame).map(|held| &held.instance);
        status.or_else(|| self.fields.position(frame.serial).map(|at| &self.fields[at].instance))
    }
}
