//! What a monster may do, as a player is offered it.

use std::io::{self, Write};

use tiltyard_battle::Seating;
use tiltyard_battle::engine::{Choice, Prompt, State, UnitId};
use tiltyard_game::ir::Move;
use tiltyard_player::why_unusable;
use tiltyard_report::play::{name, name_and_hp};
use tiltyard_report::{printable, short};

pub struct Line<T> {
    label: String,
    /// What it answers to, besides its number.
    names: Vec<String>,
    /// One for each target, with its tag and its name; or why there is none.
    pub answers: Result<Vec<(String, String, T)>, String>,
}

/// A move keeps its number while it cannot be used.
pub struct Menu<T> {
    title: String,
    pub lines: Vec<Line<T>>,
}

fn entrant<T>(state: &State, unit: UnitId, verb: &str, answer: T) -> Line<T> {
    let names =
        vec![Seating::A_FIRST.tag(&state[unit]), state.game.texts[state[unit].identity.names.plain].into()];
    Line {
        label: format!("{verb} {}", name_and_hp(state, Seating::A_FIRST, unit)),
        names,
        answers: Ok(vec![(String::new(), String::new(), answer)]),
    }
}

impl<'g> Menu<Choice<'g>> {
    pub fn of_prompt(state: &State<'g>, prompt: &Prompt<'_, 'g>) -> Self {
        let (actor, texts) = (prompt.actor, &state.game.texts);
        let line = |def: &Move, remark: String, why: Option<String>| {
            let option =
                prompt.moves.iter().find(|option| std::ptr::eq(option.def, def)).filter(|_| why.is_none());
            let answers = option.map(|&option| {
                let aim = |target: Option<UnitId>| {
                    target
                        .map(|unit| {
                            (Seating::A_FIRST.tag(&state[unit]), name_and_hp(state, Seating::A_FIRST, unit))
                        })
                        .unwrap_or_default()
                };
                state
                    .aims(actor, def, &mut Vec::new())
                    .map(|target| (aim(target).0, aim(target).1, Choice::use_move(option, target)))
                    .collect()
            });
            let (title, id) = (state.game.title(def), &texts[def.label.id]);
            let parts = state.game.part_ids(def).join("+");
            let names = [id, &title]
                .map(String::from)
                .into_iter()
                .chain((!parts.is_empty()).then(|| [format!("{id}:{parts}"), parts]).into_iter().flatten())
                .collect();
            Line {
                label: format!("{:<20} {remark}", short(&title)),
                names,
                answers: answers.ok_or(why.unwrap_or_default()),
            }
        };
        let is_offered = |def: &Move| prompt.moves.iter().any(|option| std::ptr::eq(option.def, def));
        let is_shown = |def| !state.is_switch_phase() && (!state.is_in_camp() || is_offered(def));
        let known = state[actor].moves.iter().filter(|known| is_shown(known.def)).map(|known| {
            let costs = state
                .game
                .rules
                .resources
                .entries()
                .map(|(resource, def)| (state.cost(actor, known.def, resource), &texts[def.label.name]));
            let costs =
                costs.filter(|&(cost, _)| cost != 0).map(|(cost, name)| format!("{cost} {}", short(name)));
            let remark = known
                .pp
                .map(|left| {
                    if known.def.is_consumable {
                        format!("{left} in the bag")
                    } else {
                        format!("{left}/{} PP", known.def.pp)
                    }
                })
                .into_iter()
                .chain(costs)
                .collect::<Vec<_>>()
                .join(", ");
            line(
                known.def,
                remark,
                state
                    .why_unusable(actor, known)
                    .map(|why| format!("it {}", printable(&why_unusable(state, why)))),
            )
        });
        let mut lines: Vec<_> = known.collect();
        let own = || state[actor].moves.iter().zip(&lines).filter(|(known, _)| !known.def.is_consumable);
        if !state.is_in_camp() && own().all(|(_, line)| line.answers.is_err()) {
            lines.extend(
                prompt
                    .moves
                    .iter()
                    .find(|option| !option.def.is_consumable)
                    .map(|option| line(option.def, "the last resort".into(), None)),
            );
        }
        let word = match () {
            () if state.is_in_camp() => "Done",
            () if state.is_switch_phase() => "Stay",
            () => "Wait",
        };
        lines.extend(prompt.pass(state).map(|choice| Line {
            label: word.into(),
            names: vec![word.to_lowercase(), "pass".into()],
            answers: Ok(vec![(String::new(), String::new(), choice)]),
        }));
        lines.extend(
            prompt.switches(state).map(|unit| entrant(state, unit, "Switch to", Choice::switch_to(unit))),
        );
        Self { title: format!("What does {} do?", name(state, Seating::A_FIRST, actor)), lines }
    }
}

impl Menu<UnitId> {
    pub fn of_bench(state: &State, candidates: &[UnitId]) -> Self {
        Self {
            title: "Who comes in?".into(),
            lines: candidates.iter().map(|&unit| entrant(state, unit, "Send in", unit)).collect(),
        }
    }
}

impl<T> Menu<T> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\n{}", self.title)?;
        self.lines.iter().zip(1..).try_for_each(|(line, number)| match &line.answers {
            Ok(_) => writeln!(out, "{number:>3}  {}", line.label.trim_end()),
            Err(why) => writeln!(
                out,
                "{0}{number:>3}  {1}  [{why}]{0:#}",
                anstyle::Style::new().dimmed(),
                line.label.trim_end()
            ),
        })
    }

    /// By its number or its name.
    pub fn find(&self, typed: &str) -> Option<usize> {
        let by_number = typed
            .parse::<usize>()
            .ok()
            .and_then(|number| number.checked_sub(1))
            .filter(|&at| at < self.lines.len());
        let is_named =
            |line: &Line<T>| line.names.iter().any(|name| name.to_lowercase() == typed.to_lowercase());
        by_number.or_else(|| self.lines.iter().rposition(is_named))
    }

    /// The id of a move, or the tag of a monster.
    pub fn topic(&self, at: usize) -> &str {
        &self.lines[at].names[0]
    }
}
