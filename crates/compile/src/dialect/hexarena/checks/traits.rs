//! Traits.

use tiltyard_syntax::diagnostic::{Rule, quoted};

use super::skills::applications;
use super::{Context, statuses};
use crate::dialect::hexarena::View;
use crate::dialect::hexarena::vocabulary::passive::*;
use crate::dialect::hexarena::vocabulary::{
    Book, Category, LATER_KEYS, amplifier, grant, reply, resistance, status,
};

pub fn check(cx: &mut Context) {
    for passive in cx.entries(Book::Passives) {
        statuses::grants(cx, passive.get(&GRANTS));
        for each in passive.list(&GRANTS) {
            match category(cx, each) {
                Some(Category::Absorb) => cx.need(each, &grant::POWER, "the grant of a barrier"),
                Some(_) => {
                    cx.refuse(each, &[&grant::POWER, &grant::SCALING], "is only for the grant of a barrier")
                }
                None => {}
            }
        }
        for key in [&RESISTS, &AMPLIFIES] {
            cx.once(
                passive.list(key).map(|each| each.get(&grant::STATUS)),
                Rule::RepeatedId,
                &quoted(key.name),
            );
        }
        for each in passive.list(&RESISTS) {
            cx.need(each, &resistance::BY, "a resistance");
            cx.conflict(
                category(cx, each).is_some_and(|category| !category.is_harmful()),
                each.get(&resistance::STATUS),
                "only a harmful status can be resisted",
            );
        }
        for each in passive.list(&AMPLIFIES) {
            cx.conflict(
                !each.has(&amplifier::EFFECT) && !each.has(&amplifier::CHANCE),
                each,
                "this amplifies nothing; give it an `effect` or a `chance`",
            );
            if category(cx, each).is_some_and(|category| category != Category::Dot) {
                cx.refuse(each, &[&amplifier::EFFECT], "can amplify only a `dot`");
            }
        }
        let replies = passive.get(&REPLIES);
        let is_empty =
            replies.given().is_some() && !replies.has(&reply::POWER) && !replies.has(&reply::APPLIES);
        cx.conflict(is_empty, replies, "this reply does nothing; give it a `power` or `applies`");
        [passive.get(&APPLIES), replies.get(&reply::APPLIES)]
            .into_iter()
            .for_each(|list| applications(cx, list));
        let does = [&GRANTS, &RESISTS, &AMPLIFIES, &APPLIES, &REPLIES, &DRAINS, &CONVERTS]
            .iter()
            .any(|key| passive.has(key));
        if !does && !LATER_KEYS.iter().any(|(_, name)| passive.mentions(name)) {
            cx.say(Rule::IneffectiveSetting, passive.identity(), "this trait does nothing");
        }
    }
}

/// That of the status that it names.
fn category(cx: &Context, object: View) -> Option<Category> {
    cx.find(Book::Statuses, object.text(&grant::STATUS))?.word(&status::CATEGORY)
}
