//! Skills: their aim, strikes, conditions, gradients, restrictions and summons.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::statuses::within_stacks;
use super::{Context, cast};
use crate::dialect::hexarena::View;
use crate::dialect::hexarena::vocabulary::skill::*;
use crate::dialect::hexarena::vocabulary::{
    Aim, Book, application, condition, pattern, restriction, status, strip, summon,
};

pub fn check(cx: &mut Context) {
    for skill in cx.entries(Book::Skills) {
        aim(cx, skill);
        strikes(cx, skill);
        [&APPLIES, &SELF_APPLIES].into_iter().for_each(|key| applications(cx, skill.get(key)));
        if let Some(strips) = skill.get(&STRIPS).given() {
            cx.need(strips, &strip::CATEGORIES, "a strip");
            cx.once(strips.list(&strip::CATEGORIES), Rule::RepeatedId, "this strip");
        }
        skill.get(&REQUIRES).given().into_iter().for_each(|own| of_target(cx, skill, own));
        skill.get(&SELF_REQUIRES).given().into_iter().for_each(|own| of_caster(cx, skill, own));
        skill.get(&SELF_GRADIENT).given().into_iter().for_each(|own| gradient(cx, skill, own));
        skill.get(&SUMMONS).given().into_iter().for_each(|own| a_summon(cx, own));
        for key in
            restriction::BLOCK.keys.iter().filter(|key| skill.get(&RESTRICT).get(key).given().is_some())
        {
            cx.need(skill.get(&RESTRICT), key, "a restriction, or nobody could carry the skill");
            cx.once(skill.get(&RESTRICT).list(key), Rule::RepeatedId, "this list");
        }
    }
}

fn is_own(skill: View) -> bool {
    skill.word(&TARGET) == Some(Aim::Own)
}

fn aim(cx: &mut Context, skill: View) {
    if !is_own(skill) {
        if skill.get(&ACCURACY).given().is_none() && [&POWER, &APPLIES].iter().any(|key| skill.has(key)) {
            cx.say(
                Rule::IneffectiveSetting,
                skill.identity(),
                "this skill has no `accuracy`, which is then 0, so it will seldom hit",
            );
        }
        return cx.need(skill, &RANGE, "a skill that is aimed");
    }
    cx.refuse(skill, &[&RANGE], "must be 0 in a skill whose target is `self`");
    let splashes =
        cx.find(Book::Patterns, skill.text(&PATTERN)).is_some_and(|shape| shape.has(&pattern::SPLASH));
    for key in [&POWER, &APPLIES, &DRAINS]
        .into_iter()
        .filter(|key| skill.has(key))
        .chain(splashes.then_some(&PATTERN))
    {
        cx.say(
            Rule::IneffectiveSetting,
            skill.get(key),
            format!("{} does nothing in a skill whose target is `self`", quoted(key.name)),
        );
    }
}

fn strikes(cx: &mut Context, skill: View) {
    if !skill.has(&REPEAT_CHANCE) {
        return cx.refuse(skill, &[&MAX_STRIKES], "needs a `repeat_chance`");
    }
    cx.need(skill, &MAX_STRIKES, "a skill that repeats");
    let is_capped = skill.has(&MAX_STRIKES) && skill.int(&MAX_STRIKES) <= skill.count(&STRIKES);
    cx.conflict(
        is_capped,
        skill.get(&MAX_STRIKES),
        "`max_strikes` must be above `strikes`, or nothing can repeat",
    );
}

pub fn applications(cx: &mut Context, list: View) {
    for item in list.items() {
        cx.find(Book::Statuses, item.text(&application::STATUS))
            .into_iter()
            .for_each(|given| within_stacks(cx, item, &application::STACKS, given));
    }
}

/// What holds of both sides' conditions.
fn a_condition(cx: &mut Context, skill: View, condition: View, pays: bool) {
    use condition::*;
    if !condition.has(&STATUS) {
        cx.refuse(condition, &[&MIN_STACKS, &CONSUME], "needs a `status`");
        cx.conflict(
            !condition.has(&BELOW_HEALTH) && !condition.has(&MIN_STACKS) && !condition.has(&CONSUME),
            condition,
            "this condition asks nothing; give it a `status` or `below_health`",
        );
    }
    if let Some(held) = cx.find(Book::Statuses, condition.text(&STATUS)) {
        [&MIN_STACKS, &CONSUME_STACKS].into_iter().for_each(|key| within_stacks(cx, condition, key, held));
        cx.conflict(
            condition.has(&CONSUME) && held.has(&status::PERMANENT),
            condition.get(&CONSUME),
            "a permanent status cannot be consumed",
        );
    }
    match (condition.has(&CONSUME), pays) {
        (true, _) => {
            cx.conflict(!pays, condition.get(&CONSUME), "this consumes the status, and pays nothing for it")
        }
        (false, true) => cx.refuse(
            condition,
            &[&CONSUME_STACKS, &ARC_POWER, &STACK_POWER, &STACK_RESTORE],
            "needs `consume`",
        ),
        (false, false) => cx.say(Rule::IneffectiveSetting, condition, "this condition pays nothing"),
    }
    if is_own(skill) {
        cx.refuse(
            condition,
            &[&BONUS_POWER, &STACK_POWER],
            "has nothing to strike in a skill whose target is `self`",
        );
    }
}

fn of_target(cx: &mut Context, skill: View, condition: View) {
    use condition::*;
    cx.refuse(condition, &[&STACK_POWER, &STACK_RESTORE], "is paid only under `self_requires`");
    a_condition(
        cx,
        skill,
        condition,
        [&BONUS_POWER, &ARC_POWER, &condition::APPLIES, &STACK_POWER, &STACK_RESTORE]
            .iter()
            .any(|key| condition.has(key)),
    );
    if !condition.has(&ARC_POWER) {
        cx.refuse(condition, &[&CHAINS], "needs an `arc_power`");
    } else if !skill.has(&POWER) || is_own(skill) {
        cx.refuse(condition, &[&ARC_POWER], "follows a strike, and this skill makes none");
    }
    applications(cx, condition.get(&condition::APPLIES));
}

fn of_caster(cx: &mut Context, skill: View, condition: View) {
    use condition::*;
    cx.refuse(condition, &[&ARC_POWER, &CHAINS, &condition::APPLIES], "is paid only under `requires`");
    a_condition(
        cx,
        skill,
        condition,
        [&BONUS_POWER, &STACK_POWER, &STACK_RESTORE, &ARC_POWER, &condition::APPLIES]
            .iter()
            .any(|key| condition.has(key)),
    );
}

fn gradient(cx: &mut Context, skill: View, gradient: View) {
    if is_own(skill) {
        return cx.conflict(
            true,
            gradient,
            "a gradient has nothing to strike in a skill whose target is `self`",
        );
    }
    cx.conflict(!skill.has(&POWER), gradient, "a gradient is a share of the skill's power, and it has none");
    cx.conflict(
        skill.get(&SELF_REQUIRES).has(&condition::BELOW_HEALTH),
        gradient,
        "`self_requires` already pays for the caster's low health",
    );
}

fn a_summon(cx: &mut Context, summon: View) {
    use summon::*;
    match [&OF_CURRENT, &OF_BASE, &STATS].into_iter().filter(|key| summon.has(key)).collect::<Vec<_>>()[..] {
        [] if !summon.mentions("splits") => {
            cx.say(Rule::MissingKey, summon, "a summon must have `share`, `share_of_base` or `stats`")
        }
        [first, ref rest @ ..] => {
            cx.refuse(summon, rest, &format!("cannot stand beside {}", quoted(first.name)))
        }
        [] => {}
    }
    cx.need(summon, &SKILLS, "a summon");
    cx.once(summon.list(&SKILLS), Rule::RepeatedId, "this summon");
    cast::elements(cx, summon.get(&summon::ELEMENT));
    for name in summon.list(&SKILLS) {
        let Some(known) = cx.find(Book::Skills, name.as_text()) else { continue };
        if let Some(own) = known.get(&SUMMONS).given() {
            let finding = Diagnostic::new(
                Rule::CannotCarry,
                name.span,
                format!("a summon cannot carry {}, which summons", quoted(known.id())),
            );
            cx.report(finding.related(own.head, "it does so here"));
        } else if summon.has(&summon::ELEMENT) {
            cast::carries(cx, ("this summon", summon), name, known);
        }
    }
}
