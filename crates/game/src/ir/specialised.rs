//! Formulas with all that they read of one move folded in: its type, its flags, its terms and its parts.

use std::cell::Cell;
use std::sync::OnceLock;

use tiltyard_syntax::formula::{Binary, is_true, truth};

use super::folding::{arithmetic, branch, call, clamp, pick, select, then};
use super::{
    DamageRules, DamageStep, Expr, Game, Id, Move, MoveValue, Operand, Query, Recipe, ResourceId, StatStep,
    Step, Sym, TermId,
};
use crate::vocabulary::{Function, MoveField, MovePart};

/// Formulas with more parts than this are used as they are, since each move would keep a copy.
const MAX_NODES: u32 = 1000;

/// The rules' formulas for one move. Each is made when it is first needed, and is `None` if the general one is to be used.
#[derive(Default)]
pub struct Specialised {
    damage: OnceLock<Option<Box<DamageRules>>>,
    /// By resource.
    costs: OnceLock<Vec<Option<Expr>>>,
    recipe: OnceLock<Option<Box<Recipe>>>,
}

/// A move is copied only to make another.
impl Clone for Specialised {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for Specialised {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Specialised").finish_non_exhaustive()
    }
}

impl Game {
    /// For a hit of the move's own type and category, which is not an `attack` effect.
    #[inline(always)]
    pub fn damage_rules_for<'g>(&'g self, def: &'g Move) -> &'g DamageRules {
        let rules = &self.rules.damage;
        let own = def
            .specialised
            .damage
            .get_or_init(|| Folder::new(self, def, true, &Cell::default()).damage(rules).map(Box::new));
        own.as_deref().unwrap_or(rules)
    }

    /// The resource's `cost`, if it has one.
    #[inline]
    pub fn cost_formula_for<'g>(&'g self, def: &'g Move, resource: ResourceId) -> Option<&'g Expr> {
        let own = def.specialised.costs.get_or_init(|| {
            let general = self.rules.resources.iter().map(|resource| resource.cost.as_ref());
            general.map(|cost| Folder::new(self, def, true, &Cell::default()).number(cost?)).collect()
        });
        own[resource.index()].as_ref().or(self.rules.resources[resource].cost.as_ref())
    }

    /// `recipe` is that of the pattern that `def` is derived from.
    pub fn recipe_for<'g>(&'g self, def: &'g Move, recipe: &'g Recipe) -> &'g Recipe {
        let own = def
            .specialised
            .recipe
            .get_or_init(|| Folder::new(self, def, true, &Cell::default()).recipe(recipe).map(Box::new));
        own.as_deref().unwrap_or(recipe)
    }

    /// Folds a derived move's parts into its own formulas.
    pub(super) fn fold_parts(&self, def: &mut Move) {
        let folded =
            |def: &Move, formula: &Expr| Folder::new(self, def, false, &Cell::default()).number(formula);
        if def.parts.is_empty() {
            return;
        }
        let formulas: Vec<_> = own_formulas(def).map(|formula| formula.clone()).collect();
        let formulas: Vec<_> =
            formulas.into_iter().map(|formula| folded(def, &formula).unwrap_or(formula)).collect();
        own_formulas(def).zip(formulas).for_each(|(own, folded)| *own = folded);
    }
}

/// Those that never run for an `attack` effect, which has no parts.
fn own_formulas(def: &mut Move) -> impl Iterator<Item = &mut Expr> {
    let Move { power, hits, requires, wind_up, costs, terms, triggers, .. } = def;
    let maps = costs.iter_mut().map(|(_, cost)| cost).chain(terms.iter_mut().map(|(_, term)| term));
    [power, requires, wind_up]
        .into_iter()
        .flatten()
        .chain([hits])
        .chain(maps)
        .chain(triggers.conditions_mut())
}

/// Each of its methods gives `None` for a formula that is too large, or that reports its values.
#[derive(Clone, Copy)]
struct Folder<'a> {
    game: &'a Game,
    def: &'a Move,
    /// Whether the move is used with its own type, category and accuracy.
    is_as_written: bool,
    nodes: &'a Cell<u32>,
}

impl<'a> Folder<'a> {
    fn new(game: &'a Game, def: &'a Move, is_as_written: bool, nodes: &'a Cell<u32>) -> Self {
        Self { game, def, is_as_written, nodes }
    }

    fn damage(self, rules: &DamageRules) -> Option<DamageRules> {
        let may_run = |condition: &Option<Expr>| !matches!(condition, Some(Expr::Const(0.0)));
        let before = rules.before.iter().map(|StatStep { condition, attack, defense }| {
            Some(StatStep {
                condition: self.optional(condition)?,
                attack: self.optional(attack)?,
                defense: self.optional(defense)?,
            })
        });
        let after = rules.after.iter().map(|step| {
            Some(DamageStep {
                condition: self.optional(&step.condition)?,
                damage: self.number(&step.damage)?,
            })
        });
        let mut own = DamageRules {
            before: before.collect::<Option<_>>()?,
            formula: self.number(&rules.formula)?,
            after: after.collect::<Option<_>>()?,
            hit_chance: self.number(&rules.hit_chance)?,
            crit_chance: self.number(&rules.crit_chance)?,
            ..rules.clone()
        };
        own.before.retain(|step| may_run(&step.condition));
        own.after.retain(|step| may_run(&step.condition));
        Some(own)
    }

    fn recipe(self, recipe: &Recipe) -> Option<Recipe> {
        let operand = |operand: &Option<Operand>| {
            operand.as_ref().map_or(Some(None), |operand| self.operand(operand).map(Some))
        };
        Some(Recipe {
            parts: recipe.parts,
            condition: self.optional(&recipe.condition)?,
            element: operand(&recipe.element)?,
            category: operand(&recipe.category)?,
            accuracy: self.optional(&recipe.accuracy)?,
            priority: self.optional(&recipe.priority)?,
            inherits: Vec::new(),
        })
    }

    fn optional(self, formula: &Option<Expr>) -> Option<Option<Expr>> {
        formula.as_ref().map_or(Some(None), |formula| self.number(formula).map(Some))
    }

    fn each<const N: usize>(self, parts: &[Expr; N]) -> Option<[Expr; N]> {
        parts.iter().map(|part| self.number(part)).collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    fn count_node(self) -> Option<()> {
        self.nodes.set(self.nodes.get() + 1);
        (self.nodes.get() <= MAX_NODES).then_some(())
    }

    fn number(self, expr: &Expr) -> Option<Expr> {
        self.count_node()?;
        let known = |value: Option<f64>| value.map_or_else(|| expr.clone(), Expr::Const);
        Some(match expr {
            Expr::Probe(_) => return None,
            &Expr::Move(field) => known(self.field(field)),
            &Expr::MoveValue(None, value) => known(self.value(value)),
            &Expr::MoveValue(Some(part), value) => known(self.of_part(part, value)),
            &Expr::MoveTypeIs(id) => known(self.text(MoveField::Element).map(|own| truth(own == id))),
            Expr::Chain(chain) => chain
                .steps
                .iter()
                .try_fold(self.number(&chain.first)?, |value, step| self.step(value, step))?,
            Expr::If(parts) => match self.number(&parts[0])? {
                Expr::Const(condition) => self.number(&parts[if is_true(condition) { 1 } else { 2 }])?,
                condition => branch([condition, self.number(&parts[1])?, self.number(&parts[2])?]),
            },
            Expr::Clamp(parts) => clamp(self.each(parts)?),
            Expr::Pick(parts) => pick(
                self.number(&parts.0)?,
                parts.1.iter().map(|value| self.number(value)).collect::<Option<_>>()?,
            ),
            Expr::Random(bounds) => Expr::Random(Box::new(self.each(bounds)?)),
            Expr::Randint(bounds) => Expr::Randint(Box::new(self.each(bounds)?)),
            Expr::Successes(parts) => Expr::Successes(Box::new(self.each(parts)?)),
            Expr::Chance(percent) => Expr::Chance(Box::new(self.number(percent)?)),
            Expr::Equal(operands) => match [self.operand(&operands[0])?, self.operand(&operands[1])?] {
                [Operand::Text(one), Operand::Text(other)] => Expr::Const(truth(one == other)),
                operands => Expr::Equal(Box::new(operands)),
            },
            Expr::Query(query) => {
                let arguments: Vec<_> =
                    query.arguments.iter().map(|argument| self.operand(argument)).collect::<Option<_>>()?;
                match (query.function, &arguments[..]) {
                    (Function::HasFlag, [Operand::Text(flag)]) => {
                        Expr::Const(truth(self.def.flags.contains(flag)))
                    }
                    _ => call(Query { arguments, ..**query }),
                }
            }
            _ => expr.clone(),
        })
    }

    fn step(self, value: Expr, step: &Step) -> Option<Expr> {
        self.count_node()?;
        let (operator, right) = match step {
            Step::Add(right) => (Binary::Add, right),
            Step::Subtract(right) => (Binary::Subtract, right),
            Step::Multiply(right) => (Binary::Multiply, right),
            Step::Divide(right) => (Binary::Divide, right),
            Step::Less(right) => (Binary::Less, right),
            Step::LessOrEqual(right) => (Binary::LessOrEqual, right),
            Step::Greater(right) => (Binary::Greater, right),
            Step::GreaterOrEqual(right) => (Binary::GreaterOrEqual, right),
            Step::Equal(right) => (Binary::Equal, right),
            Step::And(right) => (Binary::And, right),
            Step::Or(right) => (Binary::Or, right),
            Step::Power(right) => (Binary::Power, right),
            Step::Binary(operator, right) => (*operator, right),
            Step::Min(right) => return Some(then(value, Step::Min(self.number(right)?))),
            Step::Max(right) => return Some(then(value, Step::Max(self.number(right)?))),
            Step::MulDiv(parts) => return Some(then(value, Step::MulDiv(Box::new(self.each(parts)?)))),
            Step::Saturate(push) => return Some(then(value, Step::Saturate(Box::new(self.number(push)?)))),
            &Step::Select(yes, no) => return Some(select(value, yes, no)),
            _ => return Some(then(value, step.clone())),
        };
        Some(arithmetic(operator, value, self.number(right)?))
    }

    fn operand(self, operand: &Operand) -> Option<Operand> {
        self.count_node()?;
        let known = |text: Option<Sym>| text.map_or_else(|| operand.clone(), Operand::Text);
        Some(match operand {
            Operand::Number(expr) => Operand::Number(self.number(expr)?),
            &Operand::Move(field) => known(self.text(field)),
            &Operand::Part(part, field) => {
                known(self.part(part).map_or(Some(Sym::EMPTY), |part| part.text(field)))
            }
            Operand::If(parts) => match self.number(&parts.0)? {
                Expr::Const(condition) => {
                    self.operand(if is_true(condition) { &parts.1 } else { &parts.2 })?
                }
                condition => {
                    Operand::If(Box::new((condition, self.operand(&parts.1)?, self.operand(&parts.2)?)))
                }
            },
            _ => operand.clone(),
        })
    }

    fn part(self, part: MovePart) -> Option<Self> {
        let def = &self.game.moves[*self.def.parts.get(part as usize)?];
        Some(Self { def, is_as_written: true, ..self })
    }

    // The rest give `None` for what is not a constant.

    fn constant(self, formula: &Expr) -> Option<f64> {
        if let Expr::Const(value) = self.number(formula)? { Some(value) } else { None }
    }

    fn text(self, field: MoveField) -> Option<Sym> {
        let Self { game, def, is_as_written, .. } = self;
        match field {
            MoveField::Element => {
                is_as_written.then(|| def.element.map_or(Sym::EMPTY, |element| game.types[element].id))
            }
            MoveField::Category => is_as_written.then(|| game.categories[def.category].id),
            MoveField::Name => Some(def.label.name),
            _ => Some(def.label.id),
        }
    }

    /// The power is that of the hit in progress, which a trigger may have changed.
    fn field(self, field: MoveField) -> Option<f64> {
        match field {
            MoveField::Accuracy => self.is_as_written.then(|| self.def.accuracy.unwrap_or(0.0)),
            MoveField::Priority => Some(self.def.priority.into()),
            MoveField::Pp => Some(self.def.pp.into()),
            MoveField::Cooldown => Some(self.def.cooldown.into()),
            _ => None,
        }
    }

    fn value(self, value: MoveValue) -> Option<f64> {
        match value {
            MoveValue::Cost(at) => {
                self.def.cost(ResourceId::new(at as usize)).map_or(Some(0.0), |cost| self.constant(cost))
            }
            MoveValue::Term(at) => {
                let term = TermId::new(at as usize);
                let (rule, formula) = (self.game.rules.terms[term], self.def.term(term));
                let own = formula.map_or(Some(None), |formula| {
                    self.constant(formula).filter(|_| !rule.is_fixed).map(Some)
                })?;
                Some(rule.total(own.into_iter()))
            }
            MoveValue::Field(MoveField::Hits) => Some(self.constant(&self.def.hits)?.max(1.0)),
            MoveValue::Field(field) => self.field(field),
        }
    }

    fn of_part(self, part: MovePart, value: MoveValue) -> Option<f64> {
        match (self.part(part), value) {
            (None, MoveValue::Term(at)) => {
                Some(self.game.rules.terms[TermId::new(at as usize)].total(std::iter::empty()))
            }
            (None, _) => Some(0.0),
            (Some(part), MoveValue::Field(MoveField::Power)) => {
                let power = part.def.power.as_ref().map_or(Some(0.0), |power| part.constant(power))?;
                Some(if power > 0.0 { power } else { 0.0 })
            }
            (Some(part), _) => part.value(value),
        }
    }
}
