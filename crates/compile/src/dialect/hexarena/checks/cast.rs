//! Characters and archetypes: their stages, stats, learnsets and art. The order of a line's stages is left
//! to the checker that all dialects share.

use std::collections::BTreeSet;

use tiltyard_game::vocabulary::Word;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, counted, listed, quoted};

use super::Context;
use crate::dialect::hexarena::vocabulary::character::*;
use crate::dialect::hexarena::vocabulary::{
    Book, Element, LEVEL_CAP, archetype, cast, curve, curves, learnt_skill, progression, restriction, skill,
    stage, summon,
};
use crate::dialect::hexarena::{View, bar_to_carrying, stat_at};

pub fn check(cx: &mut Context) {
    if cx.has(&[Book::Cast]) {
        cx.need(cx.books.book(Book::Cast), &cast::CHARACTERS, "a game");
    }
    cx.entries(Book::Archetypes).into_iter().for_each(|archetype| a_preset(cx, archetype));
    for character in cx.entries(Book::Cast) {
        [&STAGES, &SKILLS].into_iter().for_each(|key| cx.need(character, key, "a character"));
        elements(cx, character.get(&ELEMENT));
        cx.once(character.list(&SPECIES), Rule::RepeatedId, "this list");
        stages(cx, character);
        for key in [&SKILLS, &PASSIVES] {
            cx.once(character.list(key).map(View::identity), Rule::RepeatedId, "this learnset");
            character.list(key).filter(|each| each.get(&learnt_skill::STAGES).given().is_some()).for_each(
                |each| cx.need(each, &learnt_skill::STAGES, "a learnset, or no stage would have it"),
            );
        }
        for name in character.list(&SKILLS).map(View::identity) {
            cx.find(Book::Skills, name.as_text())
                .into_iter()
                .for_each(|known| carries(cx, (&quoted(character.id()), character), name, known));
        }
    }
}

/// One element, or two.
pub fn elements(cx: &mut Context, list: View) {
    let fault = match list.items().filter_map(|item| Element::find(item.as_text())).collect::<Vec<_>>()[..] {
        [] if list.plain().is_array() => "`element` takes one element, or two",
        [_, _, _, ..] => "`element` takes one element, or two",
        [one, other] if one == other => "the two elements must differ",
        [one, other] if [one, other].contains(&Element::Neutral) => "`neutral` cannot be one of two elements",
        [one, other] if cx.beats.contains_key(&(one, other)) || cx.beats.contains_key(&(other, one)) => {
            "neither of two elements may beat the other"
        }
        _ => return,
    };
    cx.conflict(true, list, fault);
}

/// `name` is where the carrier's list names the skill.
pub fn carries(cx: &mut Context, (who, carrier): (&str, View), name: View, skill: View) {
    let summons = skill.get(&skill::SUMMONS);
    let inherited = summons
        .list(&summon::SKILLS)
        .filter(|_| !summons.has(&summon::ELEMENT))
        .filter_map(|name| cx.find(Book::Skills, name.as_text()));
    let of_summon = inherited
        .filter_map(|inner| bar_to_carrying(inner, carrier))
        .find(|(key, _)| key.name == skill::ELEMENT.name);
    let (why, bar) = match (bar_to_carrying(skill, carrier), of_summon) {
        (Some((key, bar)), _) if key.name == skill::ELEMENT.name => {
            (format!("needs the element {}", quoted(bar.as_text())), bar)
        }
        (Some((key, bar)), _) => {
            (format!("is only for the {} {}", key.name, listed(bar.items().map(View::as_text))), bar)
        }
        (None, Some((_, bar))) => {
            (format!("calls a summon that needs the element {}", quoted(bar.as_text())), bar)
        }
        (None, None) => return,
    };
    let finding = Diagnostic::new(
        Rule::CannotCarry,
        name.span,
        format!("{who} cannot carry {}, which {why}", quoted(skill.id())),
    );
    cx.report(finding.related(bar.place(), "that is set here"));
}

fn a_preset(cx: &mut Context, archetype: View) {
    line(cx, archetype.get(&archetype::STATS));
    cx.need(archetype, &archetype::SKILLS, "an archetype");
    cx.once(archetype.list(&archetype::SKILLS), Rule::RepeatedId, "this archetype");
    cx.once(archetype.list(&archetype::PASSIVES).map(View::identity), Rule::RepeatedId, "this archetype");
    archetype.list(&archetype::PASSIVES).for_each(|each| {
        cx.refuse(each, &[&learnt_skill::STAGES], "have no meaning in an archetype, which has none")
    });
    let mut needed = BTreeSet::new();
    for name in archetype.list(&archetype::SKILLS) {
        let Some(known) = cx.find(Book::Skills, name.as_text()) else { continue };
        let (restrict, element) = (known.get(&skill::RESTRICT), known.text(&skill::ELEMENT));
        let is_for_others = restrict.has(&restriction::ARCHETYPES)
            && !restrict.texts(&restriction::ARCHETYPES).contains(&archetype.id());
        let bar = [&restriction::SPECIES, &restriction::CHARACTERS]
            .into_iter()
            .find(|key| restrict.has(key))
            .or(is_for_others.then_some(&restriction::ARCHETYPES));
        if let Some(key) = bar {
            let message = format!(
                "an archetype is for anybody, so it cannot hold {}, which is only for some {}",
                quoted(known.id()),
                key.name
            );
            cx.report(
                Diagnostic::new(Rule::CannotCarry, name.span, message)
                    .related(restrict.get(key).place(), "that is set here"),
            );
        }
        if element != Element::Neutral.text() && needed.insert(element) && needed.len() == 3 {
            cx.say(
                Rule::CannotCarry,
                name,
                format!(
                    "nobody could carry this kit, which needs the elements {}",
                    listed(needed.iter().copied())
                ),
            );
        }
    }
}

fn stages(cx: &mut Context, character: View) {
    let names_parents = character.list(&STAGES).skip(1).any(|each| each.has(&stage::AFTER));
    for (at, each) in character.list(&STAGES).enumerate() {
        let name = each.text(&stage::NAME);
        let fault = match name {
            _ if !name.chars().all(|letter| matches!(letter, ' '..='~')) => {
                Some("may hold only printable ASCII")
            }
            _ if !name.contains(|letter: char| letter.is_ascii_alphabetic()) => Some("needs a letter"),
            _ if name.trim() != name || name.contains("  ") => {
                Some("cannot begin or end with a space, or have two in a row")
            }
            _ => None,
        };
        fault.into_iter().for_each(|why| {
            cx.say(
                Rule::InvalidId,
                each.get(&stage::NAME),
                format!("a stage's name is typed as a key, so it {why}"),
            )
        });
        if at == 0 {
            cx.conflict(
                each.int(&stage::MIN_LEVEL) != 1,
                each.get(&stage::MIN_LEVEL),
                "the first stage must begin at level 1",
            );
        } else if names_parents {
            cx.need(each, &stage::AFTER, "a stage in a line where another has it");
        }
        line(cx, each.get(&stage::STATS));
    }
}

/// Checks a block of curves against the ceilings and the budget.
fn line(cx: &mut Context, curves: View) {
    let (books, levels, limits) = (cx.books, 1..=i64::from(LEVEL_CAP), cx.books.book(Book::Progression));
    for stat in curves::BLOCK.keys {
        let (own, ceiling) = (curves.get(stat), books.ceiling(stat));
        cx.conflict(
            own.int(&curve::MAX) < own.int(&curve::BASE),
            own.get(&curve::MAX),
            "`max` cannot be below `base`",
        );
        if let Some(level) = levels
            .clone()
            .find(|&level| stat_at(curves, stat, level) > ceiling)
            .filter(|_| cx.has(&[Book::Progression]))
        {
            let message = format!(
                "{} is {} at level {level}, over its ceiling of {ceiling}",
                quoted(stat.name),
                stat_at(curves, stat, level)
            );
            let finding = Diagnostic::new(
                Rule::OverBudget,
                own.get(if level == 1 { &curve::BASE } else { &curve::MAX }).span,
                message,
            );
            cx.report(finding.related(limits.get(&progression::CEILINGS).get(stat).span, "that is set here"));
        }
    }
    let spent = |level| books.spent(curves, level, None);
    if let Some(level) = levels
        .clone()
        .find(|&level| spent(level) > books.budget())
        .filter(|_| cx.has(&[Book::Progression, Book::Combat]))
    {
        let message = format!(
            "`hp` and `defense` come to {} effective health at level {level}, over the budget of {}",
            spent(level),
            books.budget()
        );
        let finding = Diagnostic::new(Rule::OverBudget, curves.get(&curves::HP).head, message)
            .help(format!("at level 60 it is {}", spent(*levels.end())));
        cx.report(
            finding
                .related(curves.get(&curves::DEFENSE).head, "with this")
                .related(limits.get(&progression::MAX_EFFECTIVE_HP).span, "the budget is set here"),
        );
    }
}

pub fn art(cx: &mut Context, find_file: &dyn Fn(&str) -> Option<String>) {
    let holders = cx
        .entries(Book::Cast)
        .into_iter()
        .flat_map(|character| [character].into_iter().chain(character.list(&STAGES)));
    let mut missing = Vec::new();
    for image in holders.filter(|holder| holder.has(&IMAGE)).map(|holder| holder.get(&IMAGE)) {
        let path = image.as_text();
        let fault = match path.to_lowercase().rsplit_once('.') {
            _ if path.starts_with('/') || path.contains([':', '\\']) => {
                "must start at the books' folder, with `/` between its parts"
            }
            _ if path.split('/').any(|part| part == "..") => "cannot leave the books' folder",
            Some((_, "svg" | "png")) => {
                missing.extend(find_file(path).is_none().then_some(image));
                continue;
            }
            _ => "must end in `.svg` or `.png`",
        };
        cx.say(Rule::InvalidImage, image, format!("an image's path {fault}"));
    }
    if let Some((first, rest)) = missing.split_first() {
        let others = format!(
            "{} missing too: {}",
            counted(rest.len(), "other"),
            listed(rest.iter().map(|path| path.as_text()))
        );
        let finding = Diagnostic::new(
            Rule::MissingImage,
            first.span,
            format!("there is no image {}", quoted(first.as_text())),
        );
        cx.report(finding.help(if rest.is_empty() {
            "the path starts at the books' folder".into()
        } else {
            others
        }));
    }
}
