//! What a side may do, under the battle: first an action, and then a target if there are several.

use tiltyard_battle::Seating;
use tiltyard_battle::engine::{State, UnitId, WhyUnusable};
use tiltyard_compile::catalog::Catalog;
use tiltyard_game::ir::Move;
use tiltyard_game::vocabulary::Kind;
use tiltyard_player::outside::{Asked, Reply};
use tiltyard_report::play::name;
use tiltyard_study::stepping::Stepper;
use tiltyard_words::{Language, say};

use super::stage::{Detail, log, monsters, stage};
use crate::edition::description;
use crate::ui::{Cursor, Key, Lines, Page, Press, Row, Step, Ui, Wait, bold, line};

/// What a fight's page is made from.
pub struct Scene<'a, 'g> {
    pub battle: &'a Stepper<'g>,
    pub catalog: &'a Catalog,
    /// By team.
    pub names: &'a [String; 2],
    /// Whether the battle's question is this player's.
    pub is_asked: bool,
    pub title: String,
    /// In place of the menu, while there is no question.
    pub words: Lines,
    pub keys: Vec<Key>,
}

#[derive(Default)]
pub struct Menu {
    cursor: Cursor,
    /// The action for which a target is asked.
    aiming: Option<usize>,
}

/// One row, with a reply for each target; or with none, if it cannot be chosen.
struct Action<'g> {
    row: Row,
    def: Option<&'g Move>,
    replies: Vec<Reply>,
}

fn with_hp(state: &State, seating: Seating, unit: UnitId) -> String {
    format!("{} {}/{}", name(state, seating, unit), state[unit].health.hp, state[unit].health.max_hp)
}

fn hindrance(state: &State, language: Language, why: WhyUnusable) -> String {
    let texts = &state.game.texts;
    match why {
        WhyUnusable::NoPp | WhyUnusable::NoneLeft => language.text("bench-used-up").into(),
        WhyUnusable::Cooldown(turns) => say!(language, "bench-ready-in", turns),
        WhyUnusable::NoTarget => language.text("bench-no-target").into(),
        WhyUnusable::Blocked(field) => {
            say!(language, "bench-barred-by", name = &texts[field.passive.label.name])
        }
        WhyUnusable::Restricted(status) => {
            say!(language, "bench-barred-by", name = &texts[status.passive.label.name])
        }
        WhyUnusable::TooCostly { resource, cost, .. } => {
            say!(language, "bench-needs", name = &texts[resource.label.name], cost)
        }
        _ => language.text("bench-not-now").into(),
    }
}

fn actions<'g>(asked: &Asked<'_, 'g>, seating: Seating, language: Language) -> Vec<Action<'g>> {
    let (state, replies) = (asked.state, asked.replies());
    let is_same_move = |one: &Reply, other: &Reply| matches!((one, other), (Reply::Move { option, .. }, Reply::Move { option: own, .. }) if option == own);
    let usable = replies.chunk_by(is_same_move).map(|replies| {
        let def = asked.move_of(replies[0]);
        let row = match (def.zip(asked.actor()), replies[0].unit()) {
            (Some((def, actor)), _) => {
                let left = state[actor]
                    .moves
                    .iter()
                    .find(|known| std::ptr::eq(known.def, def))
                    .and_then(|known| known.pp);
                let left = left.map(|left| {
                    if def.is_consumable { format!("×{left}") } else { format!("{left}/{} PP", def.pp) }
                });
                let costs = state
                    .game
                    .rules
                    .resources
                    .entries()
                    .map(|(id, own)| (state.cost(actor, def, id), &state.game.texts[own.label.name]));
                let costs = costs.filter(|&(cost, _)| cost != 0).map(|(cost, name)| format!("{cost} {name}"));
                Row::new(state.game.title(def), left.into_iter().chain(costs).collect::<Vec<_>>().join(", "))
            }
            (None, Some(unit)) => {
                Row::of(say!(language, "bench-send-in", monster = with_hp(state, seating, unit)))
            }
            (None, None) => Row::of(if state.is_in_camp() {
                language.text("bench-go-on")
            } else {
                language.text("bench-wait")
            }),
        };
        Action { row, def, replies: replies.into() }
    });
    let actor = asked.actor().filter(|_| !state.is_switch_phase() && !state.is_in_camp());
    let known =
        actor.into_iter().flat_map(|actor| state[actor].moves.iter().map(move |known| (actor, known)));
    let unusable = known.filter(|(_, known)| known.def.parts.is_empty()).filter_map(|(actor, known)| {
        let why = hindrance(state, language, state.why_unusable(actor, known)?);
        let row = Row { is_dim: true, ..Row::new(state.game.title(known.def), format!("[{why}]")) };
        Some(Action { row, def: Some(known.def), replies: Vec::new() })
    });
    usable.chain(unusable).collect()
}

/// The expected damage at each of those targets, and then the move or the entrant in words.
fn details<'g>(
    scene: &Scene<'_, 'g>,
    asked: &Asked<'_, 'g>,
    language: Language,
    def: Option<&'g Move>,
    replies: &[Reply],
) -> Lines {
    let (state, texts) = (asked.state, &asked.state.game.texts);
    let Some((def, actor)) = def.zip(asked.actor()) else {
        let entrant = replies.first().and_then(|reply| reply.unit());
        return entrant
            .map(|unit| {
                description(scene.catalog, language, Kind::Species, &texts[state[unit].identity.species.id])
            })
            .unwrap_or_default();
    };
    let mut targets: Vec<_> = replies.iter().filter_map(|reply| reply.unit()).collect();
    if targets.is_empty() && def.target.may_be_enemy() {
        targets.extend(state.enemies(actor));
    }
    let estimates =
        targets.into_iter().map(|target| (target, state.estimate_strike([actor, target], def, 1, None)));
    let estimates =
        estimates.filter(|(_, own)| own.damage > 0.0 || own.effectiveness == 0.0).map(|(target, own)| {
            bold(say!(
                language,
                "bench-about-damage-hits",
                target = scene.battle.seating().tag(&state[target]),
                damage = own.damage.round(),
                chance = (100.0 * own.hit_chance).round()
            ))
        });
    estimates
        .chain(description(scene.catalog, language, Kind::Move, &texts[def.label.id]).into_iter().skip(1))
        .collect()
}

impl Menu {
    /// Puts the cursor on a reply, and gives that in words.
    pub fn point_at(&mut self, battle: &Stepper, language: Language, reply: Reply) -> Option<String> {
        let asked = battle.asked()?;
        let all = actions(&asked, battle.seating(), language);
        let at = all.iter().position(|action| action.replies.contains(&reply))?;
        *self = Self::default();
        self.cursor.row = at;
        let target = reply.unit().filter(|_| all[at].replies.len() > 1);
        Some(
            all[at].row.label.clone()
                + &target
                    .map(|unit| format!(" → {}", name(asked.state, battle.seating(), unit)))
                    .unwrap_or_default(),
        )
    }

    /// Shows the fight. It gives the player's reply, or else the key that was pressed.
    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, wait: Wait) -> Step<Result<Reply, Press>> {
        let (language, battle) = (ui.language, scene.battle);
        let asked = battle.asked().filter(|_| scene.is_asked);
        let all = asked.map(|asked| actions(&asked, battle.seating(), language)).unwrap_or_default();
        let aimed = self.aiming.and_then(|at| all.get(at)).filter(|action| action.replies.len() > 1);
        let rows: Vec<_> = match aimed {
            Some(action) => action
                .replies
                .iter()
                .filter_map(|reply| Some(Row::of(with_hp(battle.state(), battle.seating(), reply.unit()?))))
                .collect(),
            None => all.iter().map(|action| action.row.clone()).collect(),
        };
        let chosen = |at: usize| {
            aimed.map_or_else(
                || (all[at].def, &all[at].replies[..]),
                |action| (action.def, &action.replies[at..=at]),
            )
        };
        let words = asked
            .zip(self.cursor.current(&rows).map(chosen))
            .map(|(asked, (def, replies))| details(scene, &asked, language, def, replies));
        let question = match (asked.map(|asked| asked.actor()), aimed) {
            (_, Some(action)) => say!(language, "bench-at-whom", name = action.row.label),
            (Some(Some(actor)), _) => {
                say!(language, "bench-what-does-do", monster = name(battle.state(), battle.seating(), actor))
            }
            (Some(None), _) => language.text("bench-who-comes-in").into(),
            (None, _) => String::new(),
        };
        let own = [("i", language.text("bench-monsters")), ("l", language.text("bench-log"))];
        let keys = asked
            .map(|_| ("Enter", language.text("bench-choose")))
            .into_iter()
            .chain(scene.keys.iter().copied())
            .chain(own)
            .collect();
        let (title, stage) =
            (format!("{}  {question}", scene.title), Some(stage(battle, scene.names, language)));
        let page =
            Page { title, rows, details: words.unwrap_or(scene.words.clone()), keys, stage, picture: None };
        match ui.show_for(&mut self.cursor, &page, wait)? {
            Press::Enter(at) => match *chosen(at).1 {
                [] => {}
                [reply] => {
                    self.cursor.row = self.aiming.take().unwrap_or(at);
                    return Ok(Ok(reply));
                }
                _ => (self.aiming, self.cursor) = (Some(at), Cursor::default()),
            },
            Press::Back if aimed.is_some() => self.cursor.row = self.aiming.take().unwrap_or(0),
            Press::Letter('i') => ui.read(&|language| {
                (scene.title.clone(), monsters(battle, scene.names, language, Detail::Whole))
            })?,
            Press::Letter('l') => ui.read_from(usize::MAX, &|_| {
                (scene.title.clone(), [log(battle.events()), vec![line("")]].concat())
            })?,
            other => return Ok(Err(other)),
        }
        Ok(Err(Press::Nothing))
    }
}
