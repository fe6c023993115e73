//! The bounds within which the game's manual keeps its numbers. A design may mean to pass them.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::Context;
use crate::dialect::hexarena::vocabulary::condition::{
    ARC_POWER, BONUS_POWER, CHAINS, CONSUME, CONSUME_STACKS, MIN_STACKS, STATUS,
};
use crate::dialect::hexarena::vocabulary::skill::{COOLDOWN, POWER, RANGE, REQUIRES, TARGET};
use crate::dialect::hexarena::vocabulary::{
    Aim, Book, Category, LEVEL_CAP, character, combat, learnt_trait, stage, status,
};
use crate::dialect::hexarena::{REFERENCE, View};

/// How far past the budget a trait may take a character, in percent.
const TRAIT_ALLOWANCE: i64 = 120;

pub fn check(cx: &mut Context) {
    cx.entries(Book::Cast).into_iter().for_each(|character| short_reach(cx, character));
    if !cx.has(&[Book::Combat, Book::Progression, Book::Modifiers]) {
        return;
    }
    let consumers: Vec<_> =
        cx.entries(Book::Skills).into_iter().filter(|skill| skill.get(&REQUIRES).has(&CONSUME)).collect();
    consumers.iter().for_each(|&skill| detonate(cx, skill));
    let mut arcing: Vec<_> =
        consumers.into_iter().filter(|skill| skill.get(&REQUIRES).has(&ARC_POWER)).collect();
    arcing.sort_by_key(|skill| skill.get(&REQUIRES).text(&STATUS));
    arcing
        .chunk_by(|one, other| one.get(&REQUIRES).text(&STATUS) == other.get(&REQUIRES).text(&STATUS))
        .for_each(|all| arcs(cx, all));
    cx.entries(Book::Cast).into_iter().for_each(|character| traits(cx, character));
    let cap = cx.books.book(Book::Combat).int(&combat::MAX_BLOCK_CHARGES);
    if let Some(block) =
        cx.find(Book::Statuses, "block").filter(|status| cap > 0 && status.int(&status::MAX_STACKS) > cap)
    {
        cx.say(
            Rule::BalanceBound,
            block.get(&status::MAX_STACKS),
            format!("`block` stacks past `max_block_charges`, which is {cap}"),
        );
    }
}

fn short_reach(cx: &mut Context, character: View) {
    let skills = character.list(&character::SKILLS).filter_map(|each| cx.find(Book::Skills, each.id()));
    if skills
        .filter(|skill| matches!(skill.word(&TARGET), Some(Aim::Enemy | Aim::All)))
        .map(|skill| skill.int(&RANGE))
        .max()
        == Some(1)
    {
        let finding = Diagnostic::new(
            Rule::ShortReach,
            character.identity().span,
            format!("no skill of {} reaches past the enemy's first rank", quoted(character.id())),
        );
        cx.report(finding.related(character.get(&character::SKILLS).place(), "its learnset is here"));
    }
}

fn detonate(cx: &mut Context, skill: View) {
    let (books, own, defense) = (cx.books, skill.get(&REQUIRES), REFERENCE[1]);
    let Some(spent) = cx.find(Book::Statuses, own.text(&STATUS)) else { return };
    let stacks = own.count(&MIN_STACKS);
    let each_turn = match spent.word(&status::CATEGORY) {
        Some(Category::Dot) => books.strike(spent.int(&status::TICK_POWER), defense) * stacks,
        _ => {
            books.strike(1000, books.defense_under(defense, [(spent, stacks)])) - books.strike(1000, defense)
        }
    };
    let (burst, plain, lost_value) = (
        books.damage_of(skill, own.int(&BONUS_POWER)),
        books.damage_of(skill, 0),
        each_turn.saturating_mul(spent.int(&status::DURATION)),
    );
    // A status that adds no damage gives nothing to compare the detonation with.
    if lost_value > 0 && burst > plain.saturating_add(lost_value).saturating_mul(2) {
        let message = format!(
            "this detonate deals {burst}, more than twice what leaving {} alone is worth",
            quoted(spent.id())
        );
        let help = format!(
            "that is {plain} from the skill and {lost_value} from the status, at attack {} and defence {defense}",
            REFERENCE[0]
        );
        cx.report(Diagnostic::new(Rule::BalanceBound, own.get(&BONUS_POWER).span, message).help(help));
    }
}

/// The skills in `all` spend the same status: a partial one a set number of stacks, and a nuke every stack.
fn arcs(cx: &mut Context, all: &[View]) {
    let rate = |skill: &View| skill.get(&REQUIRES).int(&ARC_POWER);
    let (partials, nukes): (Vec<View>, Vec<View>) =
        all.iter().partition(|skill| skill.get(&REQUIRES).has(&CONSUME_STACKS));
    for skill in all.iter().filter(|skill| skill.has(&POWER) && rate(skill) > skill.int(&POWER)) {
        cx.say(
            Rule::BalanceBound,
            skill.get(&REQUIRES).get(&ARC_POWER),
            format!("one stack arcs for more than the strike's own power of {}", skill.int(&POWER)),
        );
    }
    let (weakest, slowest) = (
        partials.iter().min_by_key(|skill| rate(skill)),
        partials.iter().max_by_key(|skill| skill.int(&COOLDOWN)),
    );
    for nuke in nukes {
        let own = nuke.get(&REQUIRES);
        if own.has(&CHAINS) {
            cx.say(
                Rule::BalanceBound,
                own.get(&CHAINS),
                "a skill that spends every stack should not chain, or one cast is paid for the whole board",
            );
        }
        let faults = [
            (
                weakest.filter(|partial| rate(&nuke) > rate(partial)),
                own.get(&ARC_POWER),
                "pays more for a stack than",
            ),
            (
                slowest.filter(|partial| nuke.int(&COOLDOWN) <= partial.int(&COOLDOWN)),
                nuke.get(&COOLDOWN),
                "is ready again as soon as",
            ),
        ];
        for (partial, at, fault) in
            faults.into_iter().filter_map(|(partial, at, fault)| Some((partial?, at, fault)))
        {
            let finding = Diagnostic::new(
                Rule::BalanceBound,
                at.span,
                format!("this skill spends every stack at once, yet {fault} {}", quoted(partial.id())),
            );
            cx.report(finding.related(partial.identity().span, "that one spends them a few at a time"));
        }
    }
}

fn traits(cx: &mut Context, character: View) {
    let (books, cap) = (cx.books, LEVEL_CAP.into());
    for learnt in character.list(&character::PASSIVES) {
        let has_it = |each: &View| {
            !learnt.has(&learnt_trait::STAGES) || learnt.texts(&learnt_trait::STAGES).contains(&each.id())
        };
        let lawful = character
            .list(&character::STAGES)
            .filter(has_it)
            .filter(|each| books.spent(each.get(&stage::STATS), cap, None) <= books.budget());
        let worst = lawful
            .map(|each| {
                (books.spent(each.get(&stage::STATS), cap, cx.find(Book::Passives, learnt.id())), each.id())
            })
            .max();
        if let Some((spent, name)) = worst.filter(|(spent, _)| spent * 100 > books.budget() * TRAIT_ALLOWANCE)
        {
            let message = format!(
                "{} takes {} to {}% of the budget of effective health, past {TRAIT_ALLOWANCE}%",
                quoted(learnt.id()),
                quoted(name),
                spent * 100 / books.budget()
            );
            cx.say(Rule::BalanceBound, learnt.identity(), message);
        }
    }
}
